// How many elements there are is not known, but the race is there for a few as for many.
__global__ void gather(const int *flags, int *sums) {
  __shared__ int count, partial[256];
  if (threadIdx.x == 0) {
    int padded = 1;
    while (padded < flags[256]) padded = padded * 2 + (flags[padded] & 0);
    count = padded;
  }
  partial[threadIdx.x] = flags[threadIdx.x];
  __syncthreads();
  int step = 1;
  for (int active = count / 2; active > 0; active /= 2, step *= 2) {
    if (threadIdx.x < active)
      partial[step * (2 * threadIdx.x + 2) - 1] += partial[step * (2 * threadIdx.x + 1) - 1]; // expect: read-write-race|overlapping-write
#ifdef FIXED
    __syncthreads();
#endif
  }
  if (threadIdx.x == 0) *sums = partial[255];
}

void run(const int *flags, int *sums) { gather<<<1, 256>>>(flags, sums); }
