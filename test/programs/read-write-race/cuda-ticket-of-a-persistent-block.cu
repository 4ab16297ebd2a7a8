// A loop that takes tickets is no lock: the next ticket may replace one that is still being read.
__global__ void scaleRows(float *rows, int *next, int count) { // kernel: inconclusive
  __shared__ int taken;
  while (true) {
    if (threadIdx.x == 0) taken = atomicAdd(next, 1); // expect: read-write-race
    __syncthreads();
    const int row = taken;
#ifdef FIXED
    __syncthreads();
#endif
    if (row >= count) return;
    rows[row * 64 + threadIdx.x] *= 2; // possible: overlapping-write|read-write-race // says: if values that were not followed allow it
  }
}

void run(float *rows, int *next) { scaleRows<<<20, 64>>>(rows, next, 1000); }
