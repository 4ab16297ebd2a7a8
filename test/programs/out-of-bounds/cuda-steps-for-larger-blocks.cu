// The array is for blocks of 128, for which the first step is left out.
// Repaired: the second step, too, tests for the block that it needs.
__global__ void sum(const int *in, int *out) { // kernel: proved|inconclusive
  __shared__ int sums[128];
  const unsigned t = threadIdx.x;
  sums[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  if (blockDim.x >= 1024 && t < 512) sums[t] += sums[t + 512];
  __syncthreads();
#ifdef FIXED
  if (blockDim.x >= 256 && t < 128) sums[t] += sums[t + 128];
#else
  if (t < 128) sums[t] += sums[t + 128]; // expect: out-of-bounds
#endif
  __syncthreads();
  if (t == 0) out[blockIdx.x] = sums[0];
}
