// The download comes before the kernel.
#include <stdio.h>
#include <vector>

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

int main() {
  std::vector<float> input(512, 1), output(512);
  const size_t bytes = input.size() * sizeof(float);
  float *device;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, input.data(), bytes, cudaMemcpyHostToDevice);
#ifndef FIXED
  cudaMemcpy(output.data(), device, bytes, cudaMemcpyDeviceToHost);
#endif
  scale<<<2, 256>>>(device, 512, 2);
#ifdef FIXED
  cudaMemcpy(output.data(), device, bytes, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", output[0]); // expect: missing-copy-back // says: the host reads 'output', but what kernel 'scale' wrote was not copied back to it
}
