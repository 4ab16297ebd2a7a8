// Threads with nothing to add return. Each that stays clears the counter, so none is missed.
__global__ void reserve(const int *counts, int *starts, int n) { // provedIf: barriers do not wait for threads that have returned; stores of one value do not race
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
#ifdef FIXED
  __shared__ int total;
  total = 0; // possible: overlapping-write
  __syncthreads(); // possible: divergent-barrier
  starts[i] = total + counts[i];
#else
  __shared__ int own[128];
  own[threadIdx.x] = counts[i];
  __syncthreads(); // expect: divergent-barrier
  starts[i] = own[127 - threadIdx.x];
#endif
}

void run(const int *counts, int *starts, int n) {
  reserve<<<(n + 127) / 128, 128>>>(counts, starts, n);
}
