// The samples are counted line by line, and the program goes on when the file ends.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void weigh(float *weights, int samples) { weights[threadIdx.x] = 1.0f / samples; }

int main() {
  char line[128];
  int samples = 1;
  while (fgets(line, sizeof line, stdin)) ++samples;
  float weights[32], *device;
  cudaMalloc(&device, sizeof weights);
  weigh<<<1, 32>>>(device, samples);
#ifdef FIXED
  cudaMemcpy(weights, device, sizeof weights, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", weights[0]); // expect: missing-copy-back
  cudaFree(device);
}
