// The count of tiles comes from several inputs. Nothing tells the producer that a slot is free.
#include "../mbarrier.h"
__global__ void relay(const float *in, float *out, const int *lengths, int each) { // provedIf: its loop at line 15 has at most 16 rounds
  __shared__ float ring[2][32];
  __shared__ uint64_t filled[2], freed[2];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 2) {
    init(&filled[threadIdx.x], 32);
    init(&freed[threadIdx.x], 32);
  }
  __syncthreads();
  float sum = 0;
  const int first = blockIdx.x * each, end = min(first + each, lengths[0]);
  // Both warps take the same tiles.
  for (int tile = first; tile < end; ++tile) {
    const int slot = (tile - first) % 2, parity = (tile - first) / 2 % 2;
    if (threadIdx.x < 32) {
#ifdef FIXED
      wait(&freed[slot], parity ^ 1);
#endif
      ring[slot][lane] = in[tile * 32 + lane]; // expect: read-write-race
      arrive(&filled[slot]);
    } else {
      wait(&filled[slot], parity);
      sum += ring[slot][31 - lane];
      arrive(&freed[slot]);
    }
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}
void run(const float *in, float *out, const int *lengths, int each) { relay<<<4, 64>>>(in, out, lengths, each); }
