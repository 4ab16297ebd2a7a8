// The array for the result is read with nothing in it.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main(int argc, char **argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 1000;
  float *result = (float *)malloc(n * sizeof(float)), *device;
  cudaMalloc(&device, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(device, n, 1);
  cudaDeviceSynchronize();
#ifdef FIXED
  cudaMemcpy(result, device, n * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", result[n - 1]); // expect: missing-copy-back
  cudaFree(device);
  free(result);
}
