// Nothing is fetched, since each side prints what it has.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void add(int *values) { ++values[threadIdx.x]; }
__global__ void show(const int *values, int *shown) { *shown = printf("%d\n", values[0]); }

int main() {
  int values[64], *device, *shown;
  for (int i = 0; i < 64; ++i) values[i] = i;
  cudaMalloc(&device, sizeof values);
  cudaMalloc(&shown, sizeof(int));
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  for (int round = 0; round < 4; ++round) {
    add<<<1, 64>>>(device);
    printf("%d\n", values[0] + round + 1);
    show<<<1, 1>>>(device, shown);
  }
  cudaDeviceSynchronize();
}
