// The first warp scans 32 slots of which four are set. The other sums are never used.
__global__ void offsets(const int *in, int *out) { // kernel: proved
  __shared__ int sums[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0) sums[warp] = in[warp];
  __syncthreads();
  if (warp == 0) {
    int sum = sums[lane];
    for (int step = 1; step < 32; step *= 2) {
      const int below = __shfl_up_sync(0xffffffff, sum, step);
      if (lane >= step) sum += below;
    }
    sums[lane] = sum;
  }
  __syncthreads();
  out[threadIdx.x] = sums[warp];
}
void run(const int *in, int *out) { offsets<<<1, 128>>>(in, out); }
