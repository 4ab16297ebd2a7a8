// The reference reads its own unset output while the device's result is still to be fetched.
#include <cstdlib>

__global__ void ramp(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  const float beta = 0;
  float *host = (float *)malloc(n * sizeof(float)), *out;
  float *reference = (float *)malloc(n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  ramp<<<(n + 63) / 64, 64>>>(out, n);
  for (int i = 0; i < n; ++i) reference[i] = i + beta * reference[i];
  cudaMemcpy(host, out, n * sizeof(float), cudaMemcpyDeviceToHost);
  return host[1] != reference[1];
}
