// Each graph is a chain, though its nodes are added with no dependencies.
#include <cuda_runtime.h>
#include <initializer_list>

#if CUDART_VERSION >= 13000
#define LINK(graph, from, to) cudaGraphAddDependencies(graph, from, to, nullptr, 1)
#else
#define LINK(graph, from, to) cudaGraphAddDependencies(graph, from, to, 1)
#endif

void linkElsewhere(cudaGraph_t graph);

static cudaGraphNode_t addFill(cudaGraph_t graph, int *data, cudaGraphNode_t *after = nullptr) {
  cudaMemsetParams fill = {};
  fill.dst = data;
  fill.elementSize = sizeof(int);
  fill.width = 64;
  fill.height = 1;
  cudaGraphNode_t node;
  cudaGraphAddMemsetNode(&node, graph, after, after ? 1 : 0, &fill);
  return node;
}

static void run(cudaGraph_t graph) {
  cudaGraphExec_t executable;
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, 0);
  cudaDeviceSynchronize();
}

int main(int argc, char **) {
  int *data;
  cudaMalloc(&data, 64 * sizeof(int));
  cudaGraph_t graph;
  for (int way = 0; way < 3; ++way) {
    cudaGraphCreate(&graph, 0);
    cudaGraphNode_t first = addFill(graph, data), second = addFill(graph, data);
    if (way == 0) LINK(graph, &first, &second);
    if (way == 1) LINK(graph, &second, &first);
    if (way == 2) linkElsewhere(graph);
    run(graph);
  }
  for (int length : {5, 100 + argc}) {
    cudaGraphCreate(&graph, 0);
    cudaGraphNode_t last = addFill(graph, data);
    for (int i = 0; i < length; ++i) last = addFill(graph, data, &last);
    run(graph);
  }
}
