// Nodes with no path between them run at once, whatever order they were added in.
#include <stdio.h>
#include <vector>

__global__ void accumulate(float *sums, const float *values) {
  sums[threadIdx.x] += values[threadIdx.x];
}

int main() {
  float *host, *values, *sums;
  cudaMallocHost(&host, 256 * sizeof(float));
  cudaMalloc(&values, 256 * sizeof(float));
  cudaMalloc(&sums, 256 * sizeof(float));
  for (int i = 0; i < 256; ++i) host[i] = i;

  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t upload, clear, kernel, download;
  cudaGraphAddMemcpyNode1D(&upload, graph, nullptr, 0, values, host, 256 * sizeof(float),
                           cudaMemcpyHostToDevice);
  cudaMemsetParams fill = {};
  fill.dst = sums;
  fill.elementSize = sizeof(float);
  fill.width = 256;
  fill.height = 1;
  cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill); // expect: stream-race

  std::vector<cudaGraphNode_t> before;
  before.push_back(upload);
#ifdef FIXED
  before.push_back(clear);
#endif
  void *arguments[] = {&sums, &values};
  cudaKernelNodeParams launch = {};
  launch.func = (void *)accumulate;
  launch.gridDim = dim3(1);
  launch.blockDim = dim3(256);
  launch.kernelParams = arguments;
  cudaGraphAddKernelNode(&kernel, graph, before.data(), before.size(), &launch);
  cudaGraphAddMemcpyNode1D(&download, graph, &kernel, 1, host, sums, 256 * sizeof(float),
                           cudaMemcpyDeviceToHost);

  cudaGraphExec_t executable;
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, 0);
  cudaDeviceSynchronize();
  printf("%f\n", host[1]);
}
