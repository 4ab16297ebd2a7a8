// The device changes its copy, and the host prints its own.
#include <stdio.h>

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

int main() {
  float values[100], *device;
  for (int i = 0; i < 100; ++i) values[i] = i;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  scale<<<2, 32>>>(device, 100, 2);
#ifdef FIXED
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
#else
  cudaDeviceSynchronize();
#endif
  for (float value : values) printf("%f\n", value); // expect: missing-copy-back
  cudaFree(device);
}
