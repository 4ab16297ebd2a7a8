// The caller's stream may be non-blocking, and cudaMemcpy is then not ordered after the kernel.
__global__ void count(int *total) { atomicAdd(total, 1); }

int countAll(int *total, cudaStream_t stream) {
  int result;
  count<<<4, 64, 0, stream>>>(total);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost); // expect: stream-race // says: may be non-blocking
  return result;
}
