// A logarithm is no input of its own: it goes with the size that it is taken of.
#include <math.h>
#include <stdlib.h>

__global__ void number(int *out, int shift) { // kernel: inconclusive
  out[(blockIdx.x << shift) + threadIdx.x] = blockIdx.x; // expect: overlapping-write // possible: overlapping-write
}

int main(int argc, char **argv) {
  const int width = argc > 1 ? atoi(argv[1]) : 128;
  if (width < 4 || width > 256 || (width & (width - 1))) return 1;
  int *out;
  cudaMalloc(&out, 4 * width * sizeof(int));
  number<<<4, width>>>(out, (int)round(log(width) / log(2.0)));
#ifdef FIXED
  number<<<4, width>>>(out, (int)log2(width));
#else
  number<<<4, width>>>(out, (int)log2(width) - 1);
#endif
}
