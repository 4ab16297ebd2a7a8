// Half of the table is loaded, and the sums over all of it leave as members of a struct.
struct Moments {
  float first, second, third;
};

__global__ void moments(const float *in, Moments *out) {
  __shared__ float table[128];
  table[threadIdx.x] = in[threadIdx.x];
#ifdef FIXED
  table[threadIdx.x + 64] = in[threadIdx.x + 64];
#endif
  __syncthreads();
  Moments sums{};
  for (int k = 0; k < 128; ++k) {
    const float value = table[k] - in[threadIdx.x]; // expect: uninitialized-read
    sums.first += value;
    sums.second += value * value;
  }
  out[threadIdx.x] = sums;
}
void run(const float *in, Moments *out) { moments<<<1, 64>>>(in, out); }
