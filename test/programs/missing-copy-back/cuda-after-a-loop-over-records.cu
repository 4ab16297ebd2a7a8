// Only the end of the file ends the two loops, the second by a `break`.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void weigh(float *weights, int samples) { weights[threadIdx.x] = 1.0f / samples; }

int main() {
  double record;
  int samples = 1;
  while (fread(&record, sizeof record, 1, stdin) == 1) ++samples;
  FILE *more = fopen("more.bin", "rb");
  for (;;) {
    if (fread(&record, sizeof record, 1, more) != 1) break;
    ++samples;
  }
  float weights[32], *device;
  cudaMalloc(&device, sizeof weights);
  weigh<<<1, 32>>>(device, samples);
#ifdef FIXED
  cudaMemcpy(weights, device, sizeof weights, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", weights[0]); // expect: missing-copy-back
  cudaFree(device);
}
