// Only the lanes with a positive value make the call.
__global__ void leaders(const float *in, float *out) {
  const float mine = in[threadIdx.x];
#ifdef FIXED
  const unsigned mask = __ballot_sync(0xffffffff, mine > 0);
#else
  const unsigned mask = 0xffffffff;
#endif
  if (mine > 0) out[threadIdx.x] = __shfl_sync(mask, mine, __ffs(mask) - 1); // expect: warp-mask // says: thread 6 calls __shfl_sync() with mask 0xffffffff
}
void run(const float *in, float *out) { leaders<<<1, 32>>>(in, out); }
