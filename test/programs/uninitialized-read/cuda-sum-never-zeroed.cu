// Threads add to a total that has no starting value.
#include <stdio.h>

__global__ void total(float *sum) {
  atomicAdd(sum, threadIdx.x); // expect: uninitialized-read // says: kernel 'total' reads 'sum', which nothing has uploaded or written
}

int main() {
  float result, *sum;
  cudaMalloc(&sum, sizeof(float));
#ifdef FIXED
  cudaMemset(sum, 0, sizeof(float));
#endif
  total<<<4, 64>>>(sum);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  printf("%f\n", result);
}
