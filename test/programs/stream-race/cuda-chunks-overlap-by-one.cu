// Each stream's chunk reaches one element into the next.
#include <stdio.h>
#include <stdlib.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main(int, char **argv) {
  const int chunk = atoi(argv[1]);
  float *device;
  cudaMalloc(&device, (3 * chunk + 1) * sizeof(float));
  for (int s = 0; s < 3; ++s) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
#ifdef FIXED
    const int n = chunk;
#else
    const int n = chunk + 1;
#endif
    fill<<<n / 128 + 1, 128, 0, stream>>>(device + s * chunk, n, s); // expect: stream-race
  }
  cudaDeviceSynchronize();
}
