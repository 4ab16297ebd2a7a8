// Each of two warps goes round slots of its own, and reads one before all its lanes have filled it.
__global__ void rotate(const float *in, float *out, int tiles) {
  __shared__ float ring[4][32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float sum = 0;
  for (int tile = 0, slot = warp; tile < tiles; ++tile) {
    ring[slot][lane] = in[tile * 64 + threadIdx.x]; // expect: read-write-race
#ifdef FIXED
    __syncwarp();
#endif
    sum += ring[slot][31 - lane];
    if ((slot += 2) >= 4) slot = warp;
  }
  out[threadIdx.x] = sum;
}
void run(const float *in, float *out, int tiles) { rotate<<<1, 64>>>(in, out, tiles); }
