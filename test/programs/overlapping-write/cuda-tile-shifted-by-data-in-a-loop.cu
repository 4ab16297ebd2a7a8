// The shift is the same for all threads, so no value of it keeps two of them apart.
__global__ void gather(const int *shift, float *out, int rounds) {
  __shared__ float tile[512];
  const int t = threadIdx.x;
  for (int round = 0; round < rounds; ++round) {
#ifdef FIXED
    tile[t + shift[0]] = t;
#else
    tile[t / 2 + shift[0]] = t; // expect: overlapping-write
#endif
    __syncthreads();
    out[round * 64 + t] = tile[t / 2 + shift[0]];
    __syncthreads();
  }
}
void run(const int *shift, float *out, int rounds) { gather<<<1, 64>>>(shift, out, rounds); }
