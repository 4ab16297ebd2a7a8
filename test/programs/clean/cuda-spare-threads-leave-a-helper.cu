// The threads that leave the helper end without meeting another barrier.
__device__ void reverse(int *values, unsigned count) {
  if (threadIdx.x >= count) return;
  const int other = values[count - 1 - threadIdx.x];
  __syncthreads(); // possible: divergent-barrier // says: if the device waits for threads that have returned
  values[threadIdx.x] = other;
}
__global__ void flip(int *values, unsigned count) { reverse(values, count); } // provedIf: barriers do not wait for threads that have returned
void run(int *values, unsigned count) { flip<<<1, 64>>>(values, count); }
