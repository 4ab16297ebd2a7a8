// ncclGroupEnd only enqueues the all-reduce, and the host reads its managed result.
// Repaired: the host waits for the all-reduce's stream before it reads the result.
#include <cuda_runtime.h>
#include <nccl.h>
#include <stdio.h>
__global__ void gradients(float *g) { g[threadIdx.x] = 0.001f * threadIdx.x; }

int main(void) {
  int devices[1] = {0};
  ncclComm_t comm;
  if (ncclCommInitAll(&comm, 1, devices) != ncclSuccess) return 1;
  float *local, *summed;
  cudaMalloc(&local, 768 * sizeof(float));
  cudaMallocManaged(&summed, 768 * sizeof(float));
  cudaStream_t s;
  cudaStreamCreate(&s);
  gradients<<<1, 768, 0, s>>>(local);
  ncclGroupStart();
  ncclAllReduce(local, summed, 768, ncclFloat, ncclSum, comm, s);
  ncclGroupEnd();
#ifdef FIXED
  cudaStreamSynchronize(s);
#endif
  printf("%f\n", summed[767]); // expect: missing-wait
  cudaDeviceSynchronize();
  ncclCommDestroy(comm);
  cudaFree(local);
  cudaFree(summed);
  return 0;
}
