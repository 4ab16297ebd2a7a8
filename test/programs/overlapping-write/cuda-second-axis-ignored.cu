// The block has two axes, and the kernel reads one.
#include <cuda_runtime.h>
__global__ void bump(int *counts) { counts[threadIdx.x] += 1; } // expect: overlapping-write
void run(int *counts) {
#ifdef FIXED
  bump<<<1, dim3(32, 1)>>>(counts);
#else
  bump<<<1, dim3(32, 2)>>>(counts);
#endif
}
