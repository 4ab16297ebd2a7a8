// Every thread stores the step's origin before it reads it, so it gets that value either way.
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void track(int *origin, const int *origins, int *out, int step) { // kernel: inconclusive
  *origin = origins[step]; // possible: overlapping-write
  out[threadIdx.x] = *origin + threadIdx.x; // possible: read-write-race
}

void run(int *origin, const int *origins, int *out, int steps) {
  for (int step = 0; step < steps; ++step) track<<<1, 64>>>(origin, origins, out, step);
}
