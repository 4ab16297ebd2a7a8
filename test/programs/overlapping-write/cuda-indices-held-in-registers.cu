// Two tables are filled in one loop, and read in another.
__global__ void add(float *out, const float *in, const int *to, const int *from) { // provedIf: distinct(to)
  int targets[16], sources[16];
  for (int i = 0; i < 16; ++i) {
#ifdef FIXED
    targets[i] = to[i * 4 + threadIdx.y] * 32;
#else
    targets[i] = (i * 2 + threadIdx.y) * 32;
#endif
    sources[i] = from[i * 4 + threadIdx.y] * 32;
  }
  for (int i = 0; i < 16; ++i)
    out[targets[i] + threadIdx.x] += in[sources[i] + threadIdx.x]; // expect: overlapping-write // possible: overlapping-write
}

void run(float *out, const float *in, const int *to, const int *from) {
  add<<<1, dim3(32, 4)>>>(out, in, to, from);
}
