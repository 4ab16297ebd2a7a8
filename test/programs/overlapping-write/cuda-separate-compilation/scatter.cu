#include "index.cuh"

__global__ void scatter(int *out) {
  out[slotOf(threadIdx.x)] = threadIdx.x; // expect: overlapping-write
}
