// The host reads the flags, so they may be pinned, and then cudaMemset waits.
__global__ void mark(int *flags) { flags[threadIdx.x * 2] = 1; }

int run(int *flags, cudaStream_t stream) {
  cudaMemset(flags, 0, 128 * sizeof(int));
  const int first = flags[0];        // possible: missing-wait
  mark<<<1, 64, 0, stream>>>(flags); // possible: stream-race
  return first;
}
