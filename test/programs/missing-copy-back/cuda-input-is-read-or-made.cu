#include <cstdio>
#include <cstdlib>

bool hasInputFile();

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

int main() {
  float *values, *onDevice;
  if (hasInputFile()) {
    values = (float *)malloc(256 * sizeof(float));
    for (int i = 0; i < 256; ++i) scanf("%f", &values[i]);
  } else {
    values = (float *)malloc(256 * sizeof(float));
    for (int i = 0; i < 256; ++i) values[i] = i;
  }
  cudaMalloc(&onDevice, 256 * sizeof(float));
  cudaMemcpy(onDevice, values, 256 * sizeof(float), cudaMemcpyHostToDevice);
  twice<<<1, 256>>>(onDevice);
#ifdef FIXED
  cudaMemcpy(values, onDevice, 256 * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", values[7]); // expect: missing-copy-back
  cudaFree(onDevice);
}
