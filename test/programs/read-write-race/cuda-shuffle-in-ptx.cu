// A shuffle in PTX touches no memory, and orders nothing between warps.
__device__ float exchanged(float mine, int distance) {
  float theirs;
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=f"(theirs) : "f"(mine), "r"(distance));
  return theirs;
}
__global__ void pairs(const float *in, float *out) {
  __shared__ float sums[64];
  sums[threadIdx.x] = in[threadIdx.x] + exchanged(in[threadIdx.x], 1);
#ifdef FIXED
  __syncthreads();
#endif
  out[threadIdx.x] = sums[63 - threadIdx.x]; // expect: read-write-race
}
void run(const float *in, float *out) { pairs<<<1, 64>>>(in, out); }
