// The host clears its array by hand, and then tests it.
#include <cstdlib>

__global__ void fill(float *out) { out[blockIdx.x * 100 + threadIdx.x] = 3; }

int main() {
  float *host = (float *)malloc(4000), *out;
  for (int i = 0; i < 1000; ++i) host[i] = 0.0f;
  cudaMalloc(&out, 4000);
  fill<<<10, 100>>>(out);
#ifdef FIXED
  cudaMemcpy(host, out, 4000, cudaMemcpyDeviceToHost);
#endif
  return host[999] != 3; // expect: missing-copy-back
}
