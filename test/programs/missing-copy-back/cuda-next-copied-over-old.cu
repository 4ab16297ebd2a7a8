// No kernel writes the array that was uploaded: the result gets there by a copy.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void mirror(const float *old, float *next) { next[threadIdx.x] = old[63 - threadIdx.x] / 2; }

int main() {
  float field[64], *old, *next;
  for (int i = 0; i < 64; ++i) field[i] = i;
  cudaMalloc(&old, sizeof field);
  cudaMalloc(&next, sizeof field);
  cudaMemcpy(old, field, sizeof field, cudaMemcpyHostToDevice);
  for (int step = 0; step < 500; ++step) {
    mirror<<<1, 64>>>(old, next);
    cudaMemcpy(old, next, sizeof field, cudaMemcpyDeviceToDevice);
  }
#ifdef FIXED
  cudaMemcpy(field, old, sizeof field, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", field[7]); // expect: missing-copy-back
}
