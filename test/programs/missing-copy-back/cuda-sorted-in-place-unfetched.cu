// The loop stores to the array too, but its first round finds nothing there.
#include <cstdlib>

__global__ void measure(float *distances, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) distances[i] = i % 7;
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  float *host = (float *)malloc(n * sizeof(float)), *distances;
  cudaMalloc(&distances, n * sizeof(float));
  measure<<<(n + 63) / 64, 64>>>(distances, n);
#ifdef FIXED
  cudaMemcpy(host, distances, n * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  for (int i = 1; i < n; ++i)
    if (host[i] < host[0]) host[0] = host[i]; // expect: missing-copy-back
  return host[0] != 0;
}
