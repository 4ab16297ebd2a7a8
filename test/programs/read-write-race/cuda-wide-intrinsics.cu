// Pairs of floats are summed with the instructions of sm_90 and sm_100, and the sum is read early.
#include <cuda_runtime.h>

struct __align__(16) Entry {
  long long key, value;
};

__global__ void accumulate(const float2 *in, float2 *out, Entry *latest) {
  __shared__ float2 staged[64];
  const int lane = threadIdx.x;
  staged[lane] = __ffma2_rn(in[lane], in[lane], __fadd2_rz(in[lane], in[lane]));
#ifdef FIXED
  __syncthreads();
#endif
  atomicAdd_block(out, __fmul2_rd(staged[63 - lane], in[lane])); // expect: read-write-race
  const Entry own{lane, 1};
  atomicCAS(latest, atomicExch_system(latest, own), own);
}

void run(const float2 *in, float2 *out, Entry *latest) { accumulate<<<1, 64>>>(in, out, latest); }
