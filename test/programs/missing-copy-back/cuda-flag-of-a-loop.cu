// The kernel only ever sets the flag, so it is a result and no starting value.
#include <stdio.h>

__global__ void halve(int *values, bool *again) { // provedIf: stores of one value do not race
  values[threadIdx.x] /= 2;
  if (values[threadIdx.x] > 1) *again = true; // possible: overlapping-write // says: if storing the same value is taken for a race
}

int main() {
  int host[64] = {100}, *values;
  bool again, *flag;
  cudaMalloc(&values, sizeof host);
  cudaMalloc(&flag, sizeof again);
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
  do {
    again = false;
    cudaMemcpy(flag, &again, sizeof again, cudaMemcpyHostToDevice);
    halve<<<1, 64>>>(values, flag);
#ifdef FIXED
    cudaMemcpy(&again, flag, sizeof again, cudaMemcpyDeviceToHost);
#endif
  } while (again); // expect: missing-copy-back // says: the host reads 'again', but what kernel 'halve' wrote was not copied back to it
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d\n", host[0]);
}
