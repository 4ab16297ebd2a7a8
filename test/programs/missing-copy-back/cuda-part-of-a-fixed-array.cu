// The host's array is as large as may ever be needed, and the device's just fits.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

static float weights[4096];

__global__ void number(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = i;
}

int main(int, char **argv) {
  const int count = atoi(argv[1]);
  if (count < 1 || count > 4096) return 1;
  float *device;
  cudaMalloc(&device, count * sizeof(float));
  number<<<(count + 63) / 64, 64>>>(device, count);
#ifdef FIXED
  cudaMemcpy(weights, device, count * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < count; ++i) printf("%f\n", weights[i]); // expect: missing-copy-back
}
