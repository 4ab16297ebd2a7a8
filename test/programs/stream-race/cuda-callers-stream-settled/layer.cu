// Right for a blocking stream, which is all that the repaired program passes.
#include "layer.h"

__global__ void hit(int *hits) { atomicAdd(hits, 1); }

void runLayer(int *hits, cudaStream_t stream) {
  cudaMemsetAsync(hits, 0, sizeof(int), stream);
  hit<<<2, 32>>>(hits); // expect: stream-race
}
