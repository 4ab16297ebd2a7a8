// The kernel node does not depend on the node that copies its coefficients to the symbol.
// Repaired: the kernel node depends on the node that copies to the symbol.
#include <cuda_runtime.h>
__constant__ float coeff[3];
__global__ void parabola(float *y) {
  const float x = threadIdx.x;
  y[threadIdx.x] = (coeff[2] * x + coeff[1]) * x + coeff[0];
}

int main() {
  float *y, *h;
  cudaMalloc(&y, 100 * sizeof(float));
  cudaMallocHost(&h, 3 * sizeof(float));
  h[0] = 1, h[1] = -2, h[2] = 3;
  cudaGraph_t g;
  cudaGraphCreate(&g, 0);
  cudaGraphNode_t upload, eval;
  cudaGraphAddMemcpyNodeToSymbol(&upload, g, nullptr, 0, coeff, h, 3 * sizeof(float), 0, cudaMemcpyHostToDevice);
  void *args[] = {&y};
  cudaKernelNodeParams p = {(void *)parabola, dim3(1), dim3(100), 0, args, nullptr};
#ifdef FIXED
  cudaGraphAddKernelNode(&eval, g, &upload, 1, &p);
#else
  cudaGraphAddKernelNode(&eval, g, nullptr, 0, &p); // expect: stream-race
#endif
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, g, 0);
  cudaGraphLaunch(exec, 0);
  cudaStreamSynchronize(0);
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(g);
  cudaFreeHost(h);
  cudaFree(y);
}
