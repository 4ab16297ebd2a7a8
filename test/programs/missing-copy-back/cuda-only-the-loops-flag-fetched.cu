// The kernel's other results only keep the search going, so the levels are what it is run for.
#include <cstdio>
#include <cuda_runtime.h>

constexpr int Nodes = 64;

__global__ void descend(int *level, int *visits, int *changed) {
  const int node = threadIdx.x;
  if (level[node] <= node) return;
  --level[node];
  ++visits[node];
  if (node == 0) *changed = 1;
}

__global__ void age(int *visits) { visits[threadIdx.x] /= 2; }

int main() {
  int level[Nodes], again, *dLevel, *dVisits, *dChanged;
  for (int node = 0; node < Nodes; ++node) level[node] = Nodes;
  cudaMalloc(&dLevel, sizeof level);
  cudaMalloc(&dVisits, sizeof level);
  cudaMalloc(&dChanged, sizeof again);
  cudaMemcpy(dLevel, level, sizeof level, cudaMemcpyHostToDevice);
  cudaMemset(dVisits, 0, sizeof level);
  do {
    cudaMemset(dChanged, 0, sizeof again);
    descend<<<1, Nodes>>>(dLevel, dVisits, dChanged);
    age<<<1, Nodes>>>(dVisits);
    cudaMemcpy(&again, dChanged, sizeof again, cudaMemcpyDeviceToHost);
  } while (again);
#ifdef FIXED
  cudaMemcpy(level, dLevel, sizeof level, cudaMemcpyDeviceToHost);
#endif
  for (int node = 0; node < Nodes; ++node)
    printf("%d\n", level[node]); // expect: missing-copy-back
}
