// Four warps fill four slots, and the last stage adds up all 32.
__device__ float warp_sum(float v) {
  for (int step = 16; step > 0; step /= 2) v += __shfl_xor_sync(0xffffffff, v, step);
  return v;
}
__global__ void total(const float *in, float *out) {
  __shared__ float partial[32];
  const float mine = warp_sum(in[threadIdx.x]);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = mine;
  __syncthreads();
  if (threadIdx.x < 32) {
    float part = partial[threadIdx.x]; // expect: uninitialized-read // says: thread 4 of block 0 reads partial[4], which nothing has written
#ifdef FIXED
    if (threadIdx.x >= blockDim.x / 32) part = 0;
#endif
    part = warp_sum(part);
    if (threadIdx.x == 0) *out = part;
  }
}
void run(const float *in, float *out) { total<<<1, 128>>>(in, out); }
