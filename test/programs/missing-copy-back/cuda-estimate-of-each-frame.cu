// Later kernels use the field too, but the host's array holds nothing until the copy at the end.
#include <cstdio>
#include <cstdlib>

__global__ void advance(float *field) { field[threadIdx.x] += 1; }

int main() {
  float *host = (float *)calloc(64, sizeof(float)), *field;
  cudaMalloc(&field, 256);
  cudaMemset(field, 0, 256);
  for (int frame = 0; frame < 4; ++frame) {
    advance<<<1, 64>>>(field);
    cudaDeviceSynchronize();
#ifdef FIXED
    cudaMemcpy(host, field, 256, cudaMemcpyDeviceToHost);
#endif
    std::printf("%f\n", host[0]); // expect: missing-copy-back
  }
  cudaMemcpy(host, field, 256, cudaMemcpyDeviceToHost);
  std::printf("%f\n", host[63]);
}
