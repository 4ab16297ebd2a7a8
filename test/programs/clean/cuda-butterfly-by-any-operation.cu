// Every lane ends with the same result, though no known operator combines the halves.
__global__ void largest(const float *in, float *out, int rounds) { // kernel: inconclusive
  for (int round = 0; round < rounds; ++round) {
    float best = in[round * 32 + threadIdx.x % 32];
    int isFinite = best < 1e30f;
    for (int mask = 16; mask > 0; mask /= 2) {
      const float other = __shfl_xor_sync(~0u, best, mask);
      best = other > best ? other : best;
      isFinite = __shfl_sync(~0u, isFinite, threadIdx.x ^ mask) && isFinite;
    }
    out[round] = best; // possible: overlapping-write // says: if the tests around the two accesses can pass together
    __syncthreads(); // possible: divergent-barrier // says: if values that were not followed allow it
    if (best > 100 || !isFinite) break;
  }
}

// The lane's number holds a block, a half and a word.
__global__ void unpack(const int *packed, int *out) {
  const int lane = threadIdx.x;
  out[lane] = packed[lane / 8 * 4 + lane % 4] >> (lane & 4);
}

void run(const float *in, float *out, int *packed, int *words, int rounds) {
  largest<<<1, 64>>>(in, out, rounds);
  unpack<<<1, 32>>>(packed, words);
}
