// The count is wrong whether or not the data adds to it.
#include <stdio.h>

__global__ void countZeros(const int *values, int *count) {
  if (values[threadIdx.x] == 0) atomicAdd(count, 1); // expect: uninitialized-read // possible: uninitialized-read
}

int main() {
  int host[256] = {1}, *values, *count;
  cudaMalloc(&values, sizeof host);
  cudaMalloc(&count, sizeof(int));
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
#ifdef FIXED
  countZeros<<<1, 256>>>(values, count); // A warm-up, whose count is thrown away.
  cudaMemset(count, 0, sizeof(int));
#endif
  countZeros<<<1, 256>>>(values, count);
  cudaMemcpy(host, count, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d\n", host[0]);
}
