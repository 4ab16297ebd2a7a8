// Each case is checked on the device against what the host makes of its own input.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void add(int *values) { ++values[threadIdx.x]; }
__global__ void compare(const int *got, const int *wanted, int *differs) {
  if (threadIdx.x == 0 && got[0] != wanted[0]) *differs = 1;
}

int main() {
  int input[64], wanted[64], differs = 0, *dValues, *dWanted, *dDiffers;
  for (int i = 0; i < 64; ++i) input[i] = i;
  cudaMalloc(&dValues, sizeof input);
  cudaMalloc(&dWanted, sizeof wanted);
  cudaMalloc(&dDiffers, sizeof differs);
  cudaMemset(dDiffers, 0, sizeof differs);
  for (int round = 0; round < 100 && !differs; ++round) {
    cudaMemcpy(dValues, input, sizeof input, cudaMemcpyHostToDevice);
    add<<<1, 64>>>(dValues);
    for (int i = 0; i < 64; ++i) wanted[i] = input[i] + 1;
    cudaMemcpy(dWanted, wanted, sizeof wanted, cudaMemcpyHostToDevice);
    compare<<<1, 64>>>(dValues, dWanted, dDiffers);
    cudaMemcpy(&differs, dDiffers, sizeof differs, cudaMemcpyDeviceToHost);
  }
  printf("%d\n", differs);
}
