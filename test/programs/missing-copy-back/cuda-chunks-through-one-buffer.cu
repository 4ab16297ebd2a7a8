// The buffer is smaller than the array that its results belong in.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void square(float *chunk, int first) {
  chunk[threadIdx.x] = float(first + threadIdx.x) * (first + threadIdx.x);
}

int main() {
  float *squares = new float[1024], *chunk;
  cudaMalloc(&chunk, 256 * sizeof(float));
  for (int first = 0; first < 1024; first += 256) {
    square<<<1, 256>>>(chunk, first);
#ifdef FIXED
    cudaMemcpy(squares + first, chunk, 256 * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  }
  printf("%f\n", squares[700]); // expect: missing-copy-back
}
