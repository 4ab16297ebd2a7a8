// The streams' columns interleave in memory but share no byte.
#include <stdio.h>

__global__ void shade(float *image, int width, int left) {
  image[blockIdx.x * width + left + threadIdx.x] = left;
}

int main() {
  const int width = 128, height = 50, strip = 32;
  float *host, *device;
  cudaMallocHost(&host, width * height * sizeof(float));
  cudaMalloc(&device, width * height * sizeof(float));
  for (int left = 0; left < width; left += strip) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    shade<<<height, strip, 0, stream>>>(device, width, left);
    cudaMemcpy2DAsync(host + left, width * sizeof(float), device + left, width * sizeof(float),
                      strip * sizeof(float), height, cudaMemcpyDeviceToHost, stream);
    if (left == 0) cudaStreamSynchronize(stream);
  }
  printf("%f\n", host[width]);
  cudaDeviceSynchronize();
}
