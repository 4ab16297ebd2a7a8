// The last thread with an item compares it with the slot of one that has returned.
__global__ void markEnds(const int *keys, int *isEnd, int n, int rounds) { // provedIf: barriers do not wait for threads that have returned
  __shared__ int seen[64];
  const int t = threadIdx.x;
  const int first = 64 * blockIdx.x + t;
#ifdef FIXED
  seen[t] = -1;
  __syncthreads();
#endif
  if (first >= n) return;
  for (int round = 0; round < rounds; ++round) {
    const int key = keys[first] >> round;
    __syncthreads(); // expect: divergent-barrier // possible: divergent-barrier
    seen[t] = key;
    __syncthreads();
    if (t < 63) isEnd[first] += key != seen[t + 1];
  }
}
// Here a thread sets its slot before it returns.
__global__ void markEndsOnce(const int *keys, int *isEnd, int n) { // provedIf: barriers do not wait for threads that have returned
  __shared__ int seen[64];
  const int t = threadIdx.x;
  const int i = 64 * blockIdx.x + t;
  if (i < n)
    seen[t] = keys[i];
  else
    seen[t] = -1;
  if (i >= n) return;
  __syncthreads(); // possible: divergent-barrier
  if (t < 63) isEnd[i] = seen[t] != seen[t + 1];
}
void run(int *keys, int *isEnd, int n, int rounds) {
  markEnds<<<(n + 63) / 64, 64>>>(keys, isEnd, n, rounds);
  markEndsOnce<<<(n + 63) / 64, 64>>>(keys, isEnd, n);
}
