// One element may be meant to have a given value, whichever that is. Any number can point forward.
__global__ void find(const int *state, int *at) { // provedIf: distinct(state)
  if (state[threadIdx.x] == 2) *at = threadIdx.x; // possible: overlapping-write // says: unless distinct(state)
}
__global__ void findRespelt(const int *state, int *at) { // provedIf: distinct(state)
  if (state[threadIdx.x] - 1 != 0) return;
  *at = threadIdx.x; // possible: overlapping-write // says: unless distinct(state)
}
__global__ void countForward(const int *next, int *count) {
  const int i = threadIdx.x;
#ifdef FIXED
  if (next[i] > i) atomicAdd(count, 1);
#else
  if (next[i] > i) ++*count; // expect: overlapping-write // says: both write out[0]
#endif
}
void run(const int *state, int *out) {
  find<<<1, 64>>>(state, out);
  findRespelt<<<1, 64>>>(state, out);
  countForward<<<1, 64>>>(state, out);
}
