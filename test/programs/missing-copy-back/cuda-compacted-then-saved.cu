// Data chooses where the kernel stores, and a function with no source gets the array afterwards.
#include <sys/mman.h>

void save(int *values, int n);
__global__ void compact(int *kept, int *count, const int *in) {
  if (in[threadIdx.x] > 0) kept[atomicAdd(count, 1)] = in[threadIdx.x];
}

int select(const int *in) {
  int *host = (int *)mmap(nullptr, 256, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  int *kept, *count;
  cudaMalloc(&kept, 256);
  cudaMalloc(&count, 4);
  cudaMemset(count, 0, 4);
  compact<<<1, 64>>>(kept, count, in);
#ifdef FIXED
  cudaMemcpy(host, kept, 256, cudaMemcpyDeviceToHost);
#endif
  cudaFree(kept);
  const int first = host[0]; // expect: missing-copy-back
  save(host, 64);
  return first;
}
