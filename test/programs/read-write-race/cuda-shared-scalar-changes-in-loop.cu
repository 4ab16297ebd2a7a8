// The scalar is read before the loop first stores to it, and is not invariant for all that.
__global__ void walk(int *out, int steps) {
  __shared__ int shift;
  __shared__ int slots[65];
  const int t = threadIdx.x;
  if (t == 0) shift = 0;
  __syncthreads();
  int sum = 0;
  for (int step = 0; step < steps; ++step) {
    sum += shift; // expect: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
    if (t == 0) shift = step & 1; // expect: read-write-race
    slots[t] = sum;
    __syncthreads();
  }
  out[t] = slots[63 - t];
}

void launch(int *out, int steps) { walk<<<1, 64>>>(out, steps); }
