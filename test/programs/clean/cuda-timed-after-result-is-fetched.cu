// The runs after the download are only timed, and the result is checked at the end.
#include <stdio.h>

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

int main() {
  float values[512] = {1}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  scale<<<2, 256>>>(device, 512, 2);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
  for (int run = 0; run < 1000; ++run) scale<<<2, 256>>>(device, 512, 1);
  cudaDeviceSynchronize();
  printf("%f\n", values[0]); // possible: missing-copy-back // says: if the host means to see the new values
}
