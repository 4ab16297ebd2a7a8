// With no options the size keeps its default.
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

__global__ void twice(int *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= 2;
}

int main(int argc, char **argv) {
  int n = 1000;
  for (int option; (option = getopt(argc, argv, "n:")) != -1;)
    if (option == 'n') n = atoi(optarg);
  int *host = (int *)malloc(n * sizeof(int)), *values;
  for (int i = 0; i < n; ++i) host[i] = i;
  cudaMalloc(&values, n * sizeof(int));
  cudaMemcpy(values, host, n * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<(n + 63) / 64, 64>>>(values, n);
#ifdef FIXED
  cudaMemcpy(host, values, n * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  std::printf("%d\n", host[n - 1]); // expect: missing-copy-back
}
