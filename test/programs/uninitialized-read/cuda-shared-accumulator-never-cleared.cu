// The first update reads the slot.
__global__ void columns(const float *in, float *out, int rows) {
  __shared__ float sums[64];
#ifdef FIXED
  sums[threadIdx.x] = 0;
#endif
  for (int row = 0; row < rows; ++row) sums[threadIdx.x] += in[row * 64 + threadIdx.x]; // expect: uninitialized-read
  out[threadIdx.x] = sums[threadIdx.x];
}
void run(const float *in, float *out) { columns<<<1, 64>>>(in, out, 100); }
