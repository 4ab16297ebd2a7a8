// The edge is added to the clone but the original runs.
// Repaired: the edge is added to the clone, which runs.
#include "../cuda_setup.h"

__global__ void fill(int *p, int n, int v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = v;
}

__global__ void add(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] += from[i];
}

int main() {
  int *a = zeros(64), *b = zeros(64);
  int n = 64, v = 2;
  cudaGraph_t g, copy;
  cudaGraphCreate(&g, 0);
  cudaGraphNode_t first, second, from, to;
  void *fillArgs[] = {&a, &n, &v}, *addArgs[] = {&b, &a, &n};
  cudaKernelNodeParams p{};
  p.gridDim = dim3(1);
  p.blockDim = dim3(64);
  p.func = (void *)fill;
  p.kernelParams = fillArgs;
  cudaGraphAddKernelNode(&first, g, nullptr, 0, &p);
  p.func = (void *)add;
  p.kernelParams = addArgs;
  cudaGraphAddKernelNode(&second, g, nullptr, 0, &p); // expect: stream-race
  cudaGraphClone(&copy, g);
  cudaGraphNodeFindInClone(&from, first, copy);
  cudaGraphNodeFindInClone(&to, second, copy);
  cudaGraphAddDependencies(copy, &from, &to, nullptr, 1);
  cudaGraphExec_t exec;
#ifdef FIXED
  cudaGraphInstantiate(&exec, copy, 0);
#else
  cudaGraphInstantiate(&exec, g, 0);
#endif
  cudaGraphLaunch(exec, 0);
  cudaDeviceSynchronize();
}
