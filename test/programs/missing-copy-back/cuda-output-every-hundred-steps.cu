// Neither the first nor the last steps print, and nothing ever comes back.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void heat(float *field) { field[threadIdx.x] += 1; }

int main() {
  float field[64], *device;
  for (int i = 0; i < 64; ++i) field[i] = i;
  cudaMalloc(&device, sizeof field);
  cudaMemcpy(device, field, sizeof field, cudaMemcpyHostToDevice);
  for (int step = 1; step <= 1050; ++step) {
    heat<<<1, 64>>>(device);
    if (step % 100 != 0) continue;
#ifdef FIXED
    cudaMemcpy(field, device, sizeof field, cudaMemcpyDeviceToHost);
#endif
    printf("%f\n", field[7]); // expect: missing-copy-back
  }
}
