// A thread's own element is not uniform; the block's vote on it is.
__device__ void settle() { __syncthreads(); } // expect: divergent-barrier
__global__ void relax(float *data) {
  const float mine = data[blockIdx.x * blockDim.x + threadIdx.x];
#ifdef FIXED
  if (__syncthreads_or(mine > 1)) settle();
#else
  if (mine > 1) settle();
#endif
}
