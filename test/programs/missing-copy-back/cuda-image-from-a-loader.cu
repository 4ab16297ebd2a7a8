// The pixels come from a function with no source, and the frames go on while another says so.
#include <cstdio>
#include <cuda_runtime.h>

unsigned char *loadImage(const char *path, int *count);
bool hasNextFrame();

__global__ void fade(unsigned char *pixels, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) pixels[i] /= 2;
}

int main(int, char **argv) {
  int count = 0;
  unsigned char *pixels = loadImage(argv[1], &count), *device;
  cudaMalloc(&device, count);
  cudaMemcpy(device, pixels, count, cudaMemcpyHostToDevice);
  while (hasNextFrame()) fade<<<(count + 63) / 64, 64>>>(device, count);
#ifdef FIXED
  cudaMemcpy(pixels, device, count, cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < count; ++i) putchar(pixels[i]); // expect: missing-copy-back
}
