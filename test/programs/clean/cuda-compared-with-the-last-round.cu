// The old values are meant: the host has the new ones in another array.
#include <cstdio>
#include <cstdlib>

__global__ void relax(float *field) { field[threadIdx.x] += 1; }

int main() {
  float *previous = (float *)calloc(64, sizeof(float)), *current = (float *)malloc(256), *field;
  cudaMalloc(&field, 256);
  cudaMemset(field, 0, 256);
  for (int round = 0; round < 10; ++round) {
    relax<<<1, 64>>>(field);
    cudaMemcpy(current, field, 256, cudaMemcpyDeviceToHost);
    std::printf("%f\n", current[0] - previous[0]);
    cudaMemcpy(previous, field, 256, cudaMemcpyDeviceToHost);
  }
}
