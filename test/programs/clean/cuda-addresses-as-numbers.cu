// A part of a pool is found by the distance between two addresses, one of which is lost.
#include <cstdlib>

__constant__ float table[256];
char *carve(char *pool, long bytes);

int main() {
  char *pool = (char *)malloc(4096), *device;
  float *values = (float *)calloc(256, sizeof(float));
  char *part = carve(pool, 1024);
  const long before = (long)part - (long)pool;
  cudaMalloc(&device, 4096);
  cudaMemcpy(device, pool, 4096 - before, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol("table", values, 256 * sizeof(float));
}
