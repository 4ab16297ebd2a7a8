// cudaMemset does not block, and a non-blocking stream is not ordered after it.
#include <stdio.h>

__global__ void count(const int *keys, int *bins) { atomicAdd(&bins[keys[threadIdx.x]], 1); }

void histogram(const int *keys, int *result) {
  int *bins;
  cudaMalloc(&bins, 64 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
#ifdef FIXED
  cudaMemsetAsync(bins, 0, 64 * sizeof(int), stream);
#else
  cudaMemset(bins, 0, 64 * sizeof(int));
#endif
  count<<<1, 256, 0, stream>>>(keys, bins); // expect: stream-race // says: kernel 'count' writes 'bins' while cudaMemset may still be writing it
  cudaMemcpyAsync(result, bins, 64 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
}
