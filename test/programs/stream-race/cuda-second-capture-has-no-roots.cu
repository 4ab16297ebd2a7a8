// The second capture into the graph names no dependencies, so its kernel runs beside the first
// capture's.
// Repaired: the second capture starts from the node that the first capture ended with.
#include <cuda_runtime.h>
#include <vector>
__global__ void predict(double *u) { u[threadIdx.x] = 0.1 * threadIdx.x; }
__global__ void correct(double *u) { u[threadIdx.x] *= 0.99; }

int main() {
  double *u;
  cudaMalloc(&u, 72 * sizeof(double));
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaGraph_t g;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  predict<<<1, 72, 0, s>>>(u);
  cudaStreamEndCapture(s, &g);
  size_t count = 0;
  cudaGraphGetNodes(g, nullptr, &count);
  std::vector<cudaGraphNode_t> nodes(count);
  cudaGraphGetNodes(g, nodes.data(), &count);
#ifdef FIXED
  cudaStreamBeginCaptureToGraph(s, g, nodes.data(), nullptr, count, cudaStreamCaptureModeRelaxed);
#else
  cudaStreamBeginCaptureToGraph(s, g, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed);
#endif
  correct<<<1, 72, 0, s>>>(u); // expect: stream-race // says: kernel 'correct' reads 'u' while kernel 'predict' may still be writing it
  cudaStreamEndCapture(s, &g);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, g, 0);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(g);
  cudaFree(u);
}
