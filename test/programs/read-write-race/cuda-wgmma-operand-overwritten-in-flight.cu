// The multiplication reads shared memory until its group has been waited for.
#include "../mbarrier.h"
__device__ uint64_t descriptor(const void *tile) {
  return uint64_t{(sharedAddress(tile) & 0x3FFFF) >> 4} | uint64_t{128 >> 4} << 16 | uint64_t{256 >> 4} << 32;
}
__global__ void multiply(const short *__restrict__ in, float *__restrict__ out) {
  __shared__ alignas(128) short a[64 * 16], b[8 * 16];
  float d[4] = {};
  for (int step = 0; step < 2; ++step) {
    for (int i = threadIdx.x; i < 64 * 16; i += 128) a[i] = in[step * 2048 + i]; // expect: read-write-race
    b[threadIdx.x] = in[step * 2048 + 1024 + threadIdx.x]; // expect: read-write-race
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "l"(descriptor(a)), "l"(descriptor(b)));
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
#ifdef FIXED
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
#endif
    __syncthreads();
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  out[threadIdx.x] = d[0] + d[1] + d[2] + d[3];
}
void run(const short *in, float *out) { multiply<<<1, 128>>>(in, out); }
