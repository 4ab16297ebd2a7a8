// The length is lost, but the first sample is scaled and saved whatever it is.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void amplify(float *samples, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) samples[i] *= 2;
}

int main(int, char **argv) {
  FILE *file = fopen(argv[1], "rb");
  fseek(file, 0, SEEK_END);
  const int count = ftell(file) / sizeof(float);
  rewind(file);
  float *samples = new float[count], *device;
  fread(samples, sizeof(float), count, file);
  cudaMalloc(&device, count * sizeof(float));
  cudaMemcpy(device, samples, count * sizeof(float), cudaMemcpyHostToDevice);
  amplify<<<(count + 63) / 64, 64>>>(device, count);
#ifdef FIXED
  cudaMemcpy(samples, device, count * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  fwrite(samples, sizeof(float), count, stdout); // expect: missing-copy-back
}
