// The loop's variables change only for the threads that still take part.
__global__ void fold(float *data, int levels) { // kernel: inconclusive
  __shared__ float line[128];
  const int t = threadIdx.x;
  line[t] = data[t], line[t + 64] = data[t + 64];
  __syncthreads();
  int active = 64, own = 2 * t, gap = 1;
  for (int level = 0; level < levels; ++level) {
    if (t < active) {
      line[own] += line[own + gap]; // expect: read-write-race|overlapping-write
      active /= 2, own *= 2, gap *= 2;
    }
#ifdef FIXED
    __syncthreads();
#endif
  }
  if (t == 0) data[0] = line[0];
}

void run(float *data, int levels) { fold<<<1, 64>>>(data, levels); }
