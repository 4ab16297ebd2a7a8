// The round that finds the limit passes two more barriers than the others, and is the last.
__global__ void pick(const float *weights, float *out, int rounds, float limit) { // kernel: proved
  __shared__ float tile[64], part;
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    tile[threadIdx.x] = weights[round * 64 + threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) part = tile[0] + tile[63];
    __syncthreads();
    const float added = part;
    if (sum + added > limit) {
      tile[threadIdx.x] = sum + threadIdx.x;
#ifdef FIXED
      __syncthreads();
#endif
      out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: read-write-race // says: thread 63 reads tile[0] while thread 0 may still be writing it
      __syncthreads();
    }
    __syncthreads();
    sum += added;
    if (sum > limit) break;
  }
}

void start(float *weights, float *out, int rounds) { pick<<<1, 64>>>(weights, out, rounds, 1); }
