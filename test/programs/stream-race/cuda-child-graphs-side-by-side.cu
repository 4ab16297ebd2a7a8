// A captured graph and its clone are embedded as unordered children, and both update the same
// array.
// Repaired: the clone's child node depends on the original's.
#include <cuda_runtime.h>
#include <initializer_list>
__global__ void tick(int *age) { age[threadIdx.x] += 1; }

int main() {
  int *age;
  cudaMalloc(&age, 80 * sizeof(int));
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemsetAsync(age, 0, 80 * sizeof(int), s);
  cudaGraph_t once, again, both;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeThreadLocal);
  tick<<<1, 80, 0, s>>>(age); // expect: stream-race // says: kernel 'tick' writes 'age' while an earlier one may still be reading it
  cudaStreamEndCapture(s, &once);
  cudaGraphClone(&again, once);
  cudaGraphCreate(&both, 0);
  cudaGraphNode_t first, second;
  cudaGraphAddChildGraphNode(&first, both, nullptr, 0, once);
#ifdef FIXED
  cudaGraphAddChildGraphNode(&second, both, &first, 1, again);
#else
  cudaGraphAddChildGraphNode(&second, both, nullptr, 0, again);
#endif
  cudaGraphExec_t exec;
  cudaGraphInstantiateWithFlags(&exec, both, 0);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
  cudaGraphExecDestroy(exec);
  for (cudaGraph_t g : {once, again, both}) cudaGraphDestroy(g);
  cudaFree(age);
}
