// Each step prints the host's copy, which is brought up to date only after the loop.
#include <stdio.h>

__global__ void decay(float *field) { field[threadIdx.x] *= 0.9f; }

int main() {
  float field[32] = {1}, *device;
  cudaMalloc(&device, sizeof field);
  cudaMemcpy(device, field, sizeof field, cudaMemcpyHostToDevice);
  for (int step = 0; step < 5; ++step) {
    decay<<<1, 32>>>(device);
#ifdef FIXED
    cudaMemcpy(field, device, sizeof field, cudaMemcpyDeviceToHost);
#endif
    printf("%f\n", field[0]); // expect: missing-copy-back // says: the host reads 'field', but what kernel 'decay' wrote was not copied back to it
  }
  cudaMemcpy(field, device, sizeof field, cudaMemcpyDeviceToHost);
  printf("%f\n", field[0]);
}
