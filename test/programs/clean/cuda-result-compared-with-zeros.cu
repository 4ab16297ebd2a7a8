// The scratch array has the size of the expected zeros and is never fetched, but the result is.
#include <cstdlib>
#include <cstring>

__global__ void fill(int *scratch) { scratch[threadIdx.x] = 5; }
__global__ void cancel(int *out, const int *scratch) { out[threadIdx.x] = scratch[threadIdx.x] - 5; }

int main() {
  int *expected = (int *)calloc(64, sizeof(int)), *host = (int *)malloc(256), *scratch, *out;
  cudaMalloc(&scratch, 256);
  cudaMalloc(&out, 256);
  fill<<<1, 64>>>(scratch);
  cancel<<<1, 64>>>(out, scratch);
  cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost);
  return memcmp(host, expected, 256);
}
