// Whatever the image's size, the kernel and the host both start at its first pixel.
#include <cstdio>
#include <cuda_runtime.h>

void readSize(int *width, int *height);

__global__ void paint(float *image, int width, int height) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < width && y < height) image[y * width + x] = 1;
}

int main() {
  int width, height;
  readSize(&width, &height);
  float *image;
  cudaMallocManaged(&image, width * height * sizeof(float));
  paint<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, width, height);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) printf("%f\n", image[y * width + x]); // expect: missing-wait
}
