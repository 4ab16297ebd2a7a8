// The nodes of a graph run when it is launched, and the launch does not wait for them.
#include <stdio.h>

static void summarise(void *data) { *(int *)data = 42; }

int main() {
  static int summary;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t first, second;
  cudaGraphAddEmptyNode(&first, graph, nullptr, 0);
  cudaHostNodeParams call = {summarise, &summary};
  cudaGraphAddHostNode(&second, graph, &first, 1, &call);
  cudaGraphExec_t executable;
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  summary = 0;
  cudaGraphLaunch(executable, stream);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  printf("%d\n", summary); // expect: missing-wait // says: the host reads 'summary' while the host function may still be writing it
}
