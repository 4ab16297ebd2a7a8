#include "index.cuh"

int main() {
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  scatter<<<1, 64>>>(out);
  cudaDeviceSynchronize();
}
