// The download waits for the kernel and brings its result back.
#include <cstdio>

__global__ void increment(int *data) { ++data[threadIdx.x]; }

int main() {
  int values[4] = {1, 2, 3, 4}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  increment<<<1, 4>>>(device);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
  std::printf("%d\n", values[0]);
  cudaFree(device);
}
