// A branch of a captured graph forks before the kernel whose result it needs.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

int main() {
  float *data;
  cudaMalloc(&data, 512 * sizeof(float));
  cudaStream_t trunk, branch;
  cudaStreamCreate(&trunk);
  cudaStreamCreate(&branch);
  cudaEvent_t fork, join;
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
  cudaEventRecord(fork, trunk);
  fill<<<2, 256, 0, trunk>>>(data, 512, 1);
#ifdef FIXED
  cudaEventRecord(fork, trunk);
#endif
  cudaStreamWaitEvent(branch, fork);
  scale<<<1, 64, 0, trunk>>>(data, 256, 2);
  scale<<<1, 64, 0, branch>>>(data + 256, 256, 3); // expect: stream-race
  cudaEventRecord(join, branch);
  cudaStreamWaitEvent(trunk, join);
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamEndCapture(trunk, &graph);
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, trunk);
  cudaGraphLaunch(executable, branch);
  cudaDeviceSynchronize();
}
