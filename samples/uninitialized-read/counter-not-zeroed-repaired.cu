// The counter is cleared before the kernel adds to it.
#include <cstdio>

__global__ void countOdd(int *count) { atomicAdd(count, threadIdx.x % 2); }

int main() {
  int odd, *count;
  cudaMalloc(&count, sizeof(int));
  cudaMemset(count, 0, sizeof(int));
  countOdd<<<1, 100>>>(count);
  cudaMemcpy(&odd, count, sizeof odd, cudaMemcpyDeviceToHost);
  std::printf("%d\n", odd);
  cudaFree(count);
}
