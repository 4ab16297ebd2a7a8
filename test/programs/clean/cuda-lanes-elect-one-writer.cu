// What the lanes work out together lets only one of them store.
#include <cub/cub.cuh>

__global__ void firstMarked(const int *marks, int *where) { // kernel: inconclusive
  const unsigned votes = __ballot_sync(~0u, marks[threadIdx.x]);
  if (marks[threadIdx.x] && __popc(votes & ((1u << threadIdx.x) - 1)) == 0) *where = threadIdx.x; // possible: overlapping-write
}

__global__ void sample(const int *weights, int *where) { // kernel: inconclusive
  using Scan = cub::BlockScan<int, 32>;
  __shared__ Scan::TempStorage storage;
  int weight = weights[threadIdx.x], before;
  Scan(storage).ExclusiveSum(weight, before);
  if (before <= 500 && 500 < before + weight) *where = threadIdx.x; // possible: overlapping-write
}

__global__ void onlyMarked(const int *marks, int *where) { // kernel: inconclusive
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  if (marks[threadIdx.x]) atomicAdd(&count, 1);
  __syncthreads();
  if (count == 1 && marks[threadIdx.x]) *where = threadIdx.x; // possible: overlapping-write
}

__global__ void lookUp(const int *keys, int *where) { // provedIf: distinct(data)
  if (keys[threadIdx.x] == 1234) *where = threadIdx.x; // possible: overlapping-write // says: unless distinct(data)
}

void run(const int *data, int *where) {
  firstMarked<<<1, 32>>>(data, where);
  sample<<<1, 32>>>(data, where);
  onlyMarked<<<1, 32>>>(data, where);
  lookUp<<<1, 32>>>(data, where);
}
