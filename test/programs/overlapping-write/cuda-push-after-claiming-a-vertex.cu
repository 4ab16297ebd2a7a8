// Two threads can each win the vertex that their data names. Only one wins a single lock.
__global__ void expand(const int *targets, int *levels, int *frontier, int *length) {
  const int vertex = targets[threadIdx.x];
  if (atomicCAS(&levels[vertex], -1, 1) != -1) return;
#ifdef FIXED
  frontier[atomicAdd(length, 1)] = vertex;
#else
  frontier[(*length)++] = vertex; // expect: overlapping-write
#endif
}

__global__ void reportFirst(int *isClaimed, int *first) { // kernel: inconclusive
  if (atomicCAS(isClaimed, 0, 1) == 0) *first = threadIdx.x; // possible: overlapping-write // says: if values that were not followed allow it
}

void run(const int *targets, int *levels, int *frontier, int *length) {
  expand<<<1, 256>>>(targets, levels, frontier, length);
  reportFirst<<<1, 256>>>(levels, length);
}
