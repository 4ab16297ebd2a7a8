// The node never runs with the parameters that it was added with, only with the new ones.
__global__ void mirror(float *out, const float *in) { // kernel: proved
  out[threadIdx.x] = in[255 - threadIdx.x]; // expect: read-write-race // says: thread 0 overwrites front[0] while thread 255 may still be reading it
}

void run(float *front, float *back) {
  void *arguments[] = {&front, &front};
  cudaKernelNodeParams parameters = {(void *)mirror, dim3(1), dim3(256), 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
#ifdef FIXED
  arguments[1] = &back;
#endif
  cudaGraphExecKernelNodeSetParams(executable, node, &parameters);
  cudaGraphLaunch(executable, 0);
}
