// Waiting for the device copies nothing, so the host prints its own old value.
#include <cstdio>

__global__ void increment(int *data) { ++data[threadIdx.x]; }

int main() {
  int values[4] = {1, 2, 3, 4}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  increment<<<1, 4>>>(device);
  cudaDeviceSynchronize();
  std::printf("%d\n", values[0]);
  cudaFree(device);
}
