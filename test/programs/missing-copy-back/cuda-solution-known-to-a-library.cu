// A library keeps the pointer, so the result may have a use. But nothing at all comes back.
#include <cstdlib>

void describeVector(const float *values, int n);
__global__ void relax(float *x) { x[threadIdx.x] += 1; }

int main() {
  float *host = (float *)calloc(64, sizeof(float)), *x;
  cudaMalloc(&x, 256);
  cudaMemcpy(x, host, 256, cudaMemcpyHostToDevice);
  describeVector(x, 64);
  relax<<<1, 64>>>(x);
#ifdef FIXED
  cudaMemcpy(host, x, 256, cudaMemcpyDeviceToHost);
#endif
  return host[5] != 1; // expect: missing-copy-back // says: only ever holds zeros
}
