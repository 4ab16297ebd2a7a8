// A vote is the same in every warp only if each warp votes on the same values.
__global__ void search(const int *keys, float *norms, int *found, int rounds) { // kernel: proved
  __shared__ int seen[32];
  __shared__ float parts[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int round = 0; round < rounds; ++round) {
    int any = __any_sync(~0u, keys[round * 1024 + threadIdx.x] == 7);
    if (lane == 0) seen[warp] = any, parts[warp] = norms[round * 32 + warp];
    __syncthreads(); // expect: divergent-barrier // says: thread 0 reaches __syncthreads(), but thread 32 does not
#ifdef FIXED
    any = __any_sync(~0u, seen[lane]);
#endif
    float norm = parts[lane];
    for (int mask = 16; mask > 0; mask /= 2) norm += __shfl_xor_sync(~0u, norm, mask);
    __syncthreads(); // expect: divergent-barrier
    if (any || norm < 1) break;
  }
  found[threadIdx.x] = 1;
}

void run(const int *keys, float *norms, int *found, int rounds) {
  search<<<1, 1024>>>(keys, norms, found, rounds);
}
