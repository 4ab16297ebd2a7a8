// The bounds of a shared queue move before every thread has read them.
#include <cuda_runtime.h>
__global__ void frontier(const int *off, const int *adj, int *dist, int *queue, int n) { // kernel: inconclusive
  __shared__ int head, tail;
  if (threadIdx.x == 0) {
    head = 0;
    tail = 1;
  }
  __syncthreads();
  while (true) {
    const int b = head, e = tail; // expect: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
    if (b == e) break;
    for (int q = b + threadIdx.x; q < e; q += blockDim.x) {
      int u = queue[q];
      for (int j = off[u]; j < off[u + 1]; ++j)
        if (atomicCAS(&dist[adj[j]], -1, 1) == -1)
          queue[atomicAdd(&tail, 1)] = adj[j]; // expect: read-write-race // possible: overlapping-write|read-write-race
    }
    if (threadIdx.x == 0) head = e; // expect: read-write-race // says: thread 0 overwrites head while thread 1 may still be reading it
    __syncthreads();
  }
}
void go(const int *a, const int *b, int *c, int *d) { frontier<<<1, 64>>>(a, b, c, d, 100); }
