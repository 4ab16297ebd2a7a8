// The host prints the step before while the device works. Having waited, it means this step.
#include <stdio.h>

__global__ void advance(float *values) { values[threadIdx.x] += 1; }

int main() {
  float host[64], *values;
  cudaMalloc(&values, sizeof host);
  cudaMemset(values, 0, sizeof host);
  for (int step = 0; step < 5; ++step) {
    advance<<<1, 64>>>(values);
#ifndef FIXED
    cudaDeviceSynchronize();
#endif
    if (step > 0) printf("%f\n", host[0]); // expect: missing-copy-back // possible: missing-copy-back
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  }
}
