// The graph is launched before its external event is recorded again, so it waits only for the old
// record.
// Repaired: the external event is recorded after the producer and before the graph is launched.
#include <cuda_runtime.h>
__global__ void produce(int *a) { a[threadIdx.x] = threadIdx.x + 5; }
__global__ void consume(const int *a, int *b) { b[threadIdx.x] = 3 * a[threadIdx.x]; }

int main() {
  int *a, *b;
  cudaMalloc(&a, 160 * sizeof(int));
  cudaMalloc(&b, 160 * sizeof(int));
  cudaStream_t feed, work;
  cudaStreamCreateWithFlags(&feed, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
  cudaEvent_t fed;
  cudaEventCreateWithFlags(&fed, cudaEventDisableTiming);
  cudaMemsetAsync(a, 0, 160 * sizeof(int), feed);
  cudaEventRecord(fed, feed);
  cudaGraph_t g;
  cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal);
  cudaStreamWaitEvent(work, fed, cudaEventWaitExternal);
  consume<<<1, 160, 0, work>>>(a, b); // expect: stream-race // says: kernel 'consume' reads 'a' while kernel 'produce' may still be writing it
  cudaStreamEndCapture(work, &g);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, g, 0);
  produce<<<1, 160, 0, feed>>>(a);
#ifdef FIXED
  cudaEventRecord(fed, feed);
#endif
  cudaGraphLaunch(exec, work);
  cudaDeviceSynchronize();
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(g);
  cudaFree(a);
  cudaFree(b);
}
