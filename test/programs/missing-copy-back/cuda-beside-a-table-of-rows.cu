// Stores through a table of pointers reach its rows, and no other array.
#include <cstdio>
#include <cstdlib>

__global__ void assign(int *labels) { labels[blockIdx.x * 100 + threadIdx.x] = threadIdx.x % 8; }

int main(int argc, char **argv) {
  const int count = atoi(argv[1]);
  int *host = (int *)malloc(4000), *labels;
  float *pool = (float *)malloc(count * 64), **centres = (float **)malloc(count * sizeof(float *));
  for (int i = 0; i < count; ++i) centres[i] = pool + 16 * i;
  for (int i = 0; i < count; ++i) centres[i][0] = i;
  cudaMalloc(&labels, 4096);
  assign<<<10, 100>>>(labels);
  std::printf("%f\n", pool[0]);
#ifdef FIXED
  cudaMemcpy(host, labels, 4000, cudaMemcpyDeviceToHost);
#endif
  return host[7]; // expect: missing-copy-back // says: which nothing has written
}
