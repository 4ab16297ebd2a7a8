// Several wavefronts add to one shared counter with wavefront-scope atomics.
// Repaired: the counter of each workgroup is updated with workgroup-scope atomics.
#include <hip/hip_runtime.h>
#ifdef FIXED
#define COUNT_SCOPE __HIP_MEMORY_SCOPE_WORKGROUP
#else
#define COUNT_SCOPE __HIP_MEMORY_SCOPE_WAVEFRONT
#endif

__global__ void count_multiples(int *per_group, int divisor) {
  __shared__ int hits;
  if (threadIdx.x == 0) hits = 0;
  __syncthreads();
  if ((blockIdx.x * blockDim.x + threadIdx.x) % divisor == 0)
    __hip_atomic_fetch_add(&hits, 1, __ATOMIC_RELAXED, COUNT_SCOPE); // expect: overlapping-write
  __syncthreads();
  if (threadIdx.x == 0) per_group[blockIdx.x] = hits;
}

int main() {
  int *per_group;
  hipMalloc(&per_group, 6 * sizeof(int));
  count_multiples<<<6, 256>>>(per_group, 7);
  hipDeviceSynchronize();
  hipFree(per_group);
}
