// More plain updates than bins: no data can keep them apart.
#include <cuda_runtime.h>
#include <vector>
__global__ void hist(const unsigned char *in, int n, unsigned *bins) {
  __shared__ unsigned local[256];
  local[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
#ifdef FIXED
    atomicAdd(&local[in[i]], 1u);
#else
    local[in[i]]++; // expect: overlapping-write // says: thread 0 and thread 1 both write local[0]
#endif
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
int main() {
  const int n = 1 << 16;
  std::vector<unsigned char> h(n);
  unsigned char *d;
  unsigned *b;
  cudaMalloc(&d, n);
  cudaMalloc(&b, 1024);
  cudaMemset(b, 0, 1024);
  cudaMemcpy(d, h.data(), n, cudaMemcpyHostToDevice);
  hist<<<8, 256>>>(d, n, b);
}
