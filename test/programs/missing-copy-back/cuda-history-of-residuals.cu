// Each step's first element goes to a slot of its own, and is compared with the step before.
#include <stdio.h>
#include <stdlib.h>

__global__ void decay(float *values) { values[threadIdx.x] /= 2; }

int main() {
  float history[16], *values;
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMemset(values, 0, 64 * sizeof(float));
  for (int step = 0; step < 16; ++step) {
    decay<<<1, 64>>>(values);
    cudaMemcpy(&history[step], values, sizeof(float), cudaMemcpyDeviceToHost);
    if (step > 0) printf("%f\n", history[step] - history[step - 1]);
  }
}
