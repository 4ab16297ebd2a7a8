#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;

__global__ void differences(const int *in, int *out) { // kernel: proved
  __shared__ int window[65];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, window, in + blockIdx.x * 64, sizeof window); // expect: read-write-race
#ifdef FIXED
  cg::wait(block);
#else
  block.sync();
#endif
  out[blockIdx.x * 64 + threadIdx.x] = window[threadIdx.x + 1] - window[threadIdx.x];
}

void run(const int *in, int *out) { differences<<<8, 64>>>(in, out); }
