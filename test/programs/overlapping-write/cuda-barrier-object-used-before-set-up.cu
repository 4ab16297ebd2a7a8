// One thread initialises the barrier, so the others need another barrier before they use it.
#include <cuda/barrier>

__global__ void rotate(int *data) { // kernel: proved
  __shared__ cuda::barrier<cuda::thread_scope_block> all;
  __shared__ int ring[96];
  if (threadIdx.x == 0) init(&all, blockDim.x); // expect: overlapping-write
#ifdef FIXED
  __syncthreads();
#endif
  ring[threadIdx.x] = data[threadIdx.x];
  all.wait(all.arrive());
  const int next = ring[(threadIdx.x + 1) % 96];
  all.arrive_and_wait();
  ring[threadIdx.x] = next;
  data[threadIdx.x] = next;
}

void run(int *data) { rotate<<<1, 96>>>(data); }
