// A library function forks a stream of its own, and does not join it to its caller's.
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

void prepare(float *result, float *scratch, int n, cudaStream_t caller) {
  cudaStream_t side;
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  cudaEvent_t filled;
  cudaEventCreate(&filled);
  fill<<<(n + 63) / 64, 64, 0, side>>>(scratch, n);
  cudaEventRecord(filled, side);
#ifdef FIXED
  cudaStreamWaitEvent(caller, filled);
#endif
  cudaMemcpyAsync(result, scratch, n * 4, cudaMemcpyDeviceToDevice, caller); // expect: stream-race
}
