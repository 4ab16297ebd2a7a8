// Only a quarter of the input is uploaded.
#include <stdio.h>

__global__ void twice(const float *in, float *out) {
  out[threadIdx.x] = 2 * in[threadIdx.x]; // expect: uninitialized-read
}

int main() {
  float values[256] = {1}, *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
#ifdef FIXED
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
#else
  cudaMemcpy(in, values, 256, cudaMemcpyHostToDevice);
#endif
  twice<<<1, 256>>>(in, out);
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
  printf("%f\n", values[255]);
}
