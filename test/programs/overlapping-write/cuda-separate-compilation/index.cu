#include "index.cuh"

__device__ int slotOf(int thread) {
#ifdef FIXED
  return thread ^ 1;
#else
  return thread | 1;
#endif
}
