// cudaMemset goes to the default stream and does not wait for device memory.
__global__ void mark(int *flags) { flags[threadIdx.x * 2] = 1; }

void run(int *flags, cudaStream_t stream) {
#ifdef FIXED
  cudaMemsetAsync(flags, 0, 128 * sizeof(int), stream);
#else
  cudaMemset(flags, 0, 128 * sizeof(int));
#endif
  mark<<<1, 64, 0, stream>>>(flags); // expect: stream-race
}
