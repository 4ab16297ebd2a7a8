// The direction of each exchange is compared with an outcome, which assigns no owners.
__device__ void order(int &a, int &b, unsigned descending) {
  if ((a > b) == descending) {
    const int first = a;
    a = b;     // expect: read-write-race|overlapping-write
    b = first; // expect: read-write-race|overlapping-write
  }
}

__global__ void twoPasses(int *keys) { // kernel: proved
  __shared__ int local[129];
  const unsigned t = threadIdx.x;
  local[2 * t] = keys[2 * t], local[2 * t + 1] = keys[2 * t + 1];
  if (t == 0) local[128] = 0;
  __syncthreads();
  order(local[2 * t], local[2 * t + 1], t & 1);
#ifdef FIXED
  __syncthreads();
#endif
  order(local[2 * t + 1], local[2 * t + 2], t & 1);
  __syncthreads();
  keys[2 * t] = local[2 * t];
}

void run(int *keys) { twoPasses<<<1, 64>>>(keys); }
