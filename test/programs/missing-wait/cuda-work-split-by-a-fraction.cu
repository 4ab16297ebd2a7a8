// Where the cut lies is not known, but the host's part ends where the device's begins.
#include <stdlib.h>

__global__ void scale(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] *= 2;
}

int main(int argc, char **argv) {
  const int count = 4096, cut = count * (argc > 1 ? atof(argv[1]) : 0.3);
  float *values, *pinned;
  cudaMallocManaged(&values, count * sizeof(float));
  cudaMallocHost(&pinned, count * sizeof(float));
  for (int i = 0; i < count; ++i) values[i] = i;
  cudaStream_t computing, copying;
  cudaStreamCreate(&computing);
  cudaStreamCreate(&copying);
  scale<<<16, 256, 0, computing>>>(values + cut, count - cut);
  for (int i = 0; i < cut; ++i) values[i] *= 2; // possible: missing-wait // says: if values that were not followed allow it
  cudaMemcpyAsync(pinned, values, cut * sizeof(float), cudaMemcpyDefault, copying); // possible: out-of-bounds|stream-race
  cudaDeviceSynchronize();
}
