// A slot of 0 says that each block takes its own. Any other is for a launch of one block.
__global__ void total(const int *in, int *sums, int slot) { // kernel: inconclusive
  const int own = slot == 0 ? blockIdx.x : slot;
#ifdef FIXED
  if (threadIdx.x == 0) sums[own] = in[blockIdx.x]; // possible: overlapping-write
#else
  sums[own] = in[blockIdx.x * blockDim.x + threadIdx.x]; // expect: overlapping-write
#endif
}
