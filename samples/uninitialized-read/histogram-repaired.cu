// A histogram of bytes, gathered in shared memory first.
#include <cuda_runtime.h>

__global__ void histogram(const unsigned char *bytes, unsigned *counts) {
  __shared__ unsigned bins[256];
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) bins[bin] = 0;
  __syncthreads();
  atomicAdd(&bins[bytes[blockIdx.x * blockDim.x + threadIdx.x]], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&counts[bin], bins[bin]);
}

int main() {
  unsigned char *bytes;
  unsigned *counts;
  cudaMalloc(&bytes, 4096);
  cudaMalloc(&counts, 256 * sizeof(unsigned));
  cudaMemset(bytes, 7, 4096);
  cudaMemset(counts, 0, 256 * sizeof(unsigned));
  histogram<<<32, 128>>>(bytes, counts);
  return cudaDeviceSynchronize();
}
