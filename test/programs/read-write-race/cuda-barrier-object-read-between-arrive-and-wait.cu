// Only the wait makes the other threads' stores visible.
#include <cuda/barrier>
__global__ void split(int *out) {
  __shared__ int box[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) init(&barrier, 64);
  __syncthreads();
  box[threadIdx.x] = threadIdx.x; // expect: read-write-race
  auto token = barrier.arrive();
#ifdef FIXED
  const int seen = box[threadIdx.x];
#else
  const int seen = box[63 - threadIdx.x];
#endif
  barrier.wait(static_cast<decltype(token) &&>(token));
  out[threadIdx.x] = seen + box[63 - threadIdx.x];
}
void run(int *out) { split<<<1, 64>>>(out); }
