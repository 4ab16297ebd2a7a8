// A window of radius 2 has five elements.
__global__ void window(const float *in, float *out) {
#ifdef FIXED
  float held[5];
#else
  float held[4];
#endif
  for (int k = -2; k <= 2; ++k) held[k + 2] = in[threadIdx.x + 2 + k]; // expect: out-of-bounds
  out[threadIdx.x] = held[0] + held[3];
}
