// A large halo leaves no tile and no grid, so only a small one shows what the program does.
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void mark(float *field, int tile) {
  if (threadIdx.x < tile) field[blockIdx.x * tile + threadIdx.x] = 1;
}

int main(int, char **argv) {
  const int halo = atoi(argv[1]);
  if (halo <= 0) return 1;
  const int columns = 960, tile = 16 - 2 * halo;
  float *field = (float *)calloc(columns, sizeof(float)), *device;
  cudaMalloc(&device, columns * sizeof(float));
  mark<<<columns / tile, 16>>>(device, tile);
#ifdef FIXED
  cudaMemcpy(field, device, columns * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", field[0]); // expect: missing-copy-back
  cudaFree(device);
  free(field);
}
