// A stream reads the text that it is given.
#include <cuda_runtime.h>
#include <iostream>

__global__ void shift(char *text) { text[threadIdx.x] += 1; }

int main() {
  char text[16] = "gdkkn", *device;
  cudaMalloc(&device, sizeof text);
  cudaMemcpy(device, text, sizeof text, cudaMemcpyHostToDevice);
  shift<<<1, 5>>>(device);
#ifdef FIXED
  cudaMemcpy(text, device, sizeof text, cudaMemcpyDeviceToHost);
#endif
  std::cout << text; // expect: missing-copy-back
}
