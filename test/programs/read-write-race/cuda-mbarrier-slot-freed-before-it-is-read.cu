// One warp fills a ring of three slots for two others, which give a slot back too early.
#include "../mbarrier.h"
__global__ void relay(const float *in, float *out) {
  __shared__ float ring[3][32];
  __shared__ uint64_t filled[3], freed[3];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 3) {
    init(&filled[threadIdx.x], 32);
    init(&freed[threadIdx.x], 64);
  }
  __syncthreads();
  float sum = 0;
  for (int tile = 0; tile < 8; ++tile) {
    const int slot = tile % 3, parity = tile / 3 % 2;
    if (threadIdx.x < 32) {
      wait(&freed[slot], parity ^ 1);
      ring[slot][lane] = in[tile * 32 + lane]; // expect: read-write-race
      arrive(&filled[slot]);
    } else {
      wait(&filled[slot], parity);
#ifdef FIXED
      sum += ring[slot][31 - lane];
      arrive(&freed[slot]);
#else
      arrive(&freed[slot]);
      sum += ring[slot][31 - lane];
#endif
    }
  }
  out[threadIdx.x] = sum;
}
void run(const float *in, float *out) { relay<<<1, 96>>>(in, out); }
