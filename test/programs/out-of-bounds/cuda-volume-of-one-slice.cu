// A depth of at most 1 means an image, and not an empty volume.
#include <cuda_runtime.h>

__global__ void clear(float *image, int width, int height) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
#ifdef FIXED
  if (x < width && y < height) image[y * width + x] = 0;
#else
  if (x < width) image[y * width + x] = 0; // expect: out-of-bounds
#endif
}

void blank(float *result, int width, int height, int depth) {
  const int count = width * height * depth;
  float *image;
  cudaMalloc(&image, count * sizeof *image);
  if (depth > 1) return;
  clear<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, width, height);
  cudaMemcpy(result, image, count * sizeof *image, cudaMemcpyDeviceToHost);
}
