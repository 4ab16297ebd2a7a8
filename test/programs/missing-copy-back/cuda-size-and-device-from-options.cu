// The work is reached only with arguments, and those must then name a device that there is.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

__global__ void mark(float *field) { field[threadIdx.x] = 1; }

int main(int argc, char **argv) {
  int rounds = 0, chosen = 0, devices = 0;
  for (int i = 1; i < argc; ++i)
    if (!strcmp(argv[i], "-n"))
      rounds = atoi(argv[++i]);
    else if (!strcmp(argv[i], "-d"))
      chosen = atoi(argv[++i]);
  cudaGetDeviceCount(&devices);
  if (rounds < 1) return 1;
  if (chosen >= devices) return 2;
  float field[32], *device;
  cudaMalloc(&device, sizeof field);
  mark<<<1, 32>>>(device);
#ifdef FIXED
  cudaMemcpy(field, device, sizeof field, cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", field[0]); // expect: missing-copy-back
  cudaFree(device);
}
