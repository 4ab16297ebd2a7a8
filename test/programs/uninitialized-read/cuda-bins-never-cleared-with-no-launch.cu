// Nothing sets the bins, so the size of the block does not matter.
__global__ void histogram(const unsigned char *keys, int *counts, int n) {
  __shared__ int bins[256];
#ifdef FIXED
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) bins[bin] = 0;
  __syncthreads();
#endif
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[keys[i]], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x)
    atomicAdd(&counts[bin], bins[bin]); // expect: uninitialized-read
}
