// A kernel is checked though no input leads to its only launch.
#include <stdlib.h>

__global__ void number(int *out) { // kernel: proved
#ifdef FIXED
  out[threadIdx.x] = threadIdx.x;
#else
  out[threadIdx.x / 2] = threadIdx.x; // expect: overlapping-write
#endif
}

void run(int *out, int a, int b, int c) {
  if (a < b && b < c && c < a) number<<<1, 64>>>(out);
}
