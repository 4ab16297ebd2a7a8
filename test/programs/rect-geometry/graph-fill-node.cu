// A fill node counts elements too.
void addClear(cudaGraph_t graph) {
  cudaMemsetParams fill = {};
  cudaMallocPitch(&fill.dst, &fill.pitch, 300 * sizeof(int), 10);
  fill.elementSize = sizeof(int);
#ifdef FIXED
  fill.width = 300;
#else
  fill.width = 300 * sizeof(int);
#endif
  fill.height = 10;
  cudaGraphNode_t node;
  cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &fill); // expect: rect-geometry // says: in cudaGraphAddMemsetNode
}
