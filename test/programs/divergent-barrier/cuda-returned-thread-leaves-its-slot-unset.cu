// The device does not wait for a thread that has returned, but the sum needs its part.
__global__ void total(const int *in, int *out, int n) {
  __shared__ int parts[64];
  const int i = 64 * blockIdx.x + threadIdx.x;
#ifdef FIXED
  parts[threadIdx.x] = i < n ? in[i] : 0;
#else
  if (i >= n) return;
  parts[threadIdx.x] = in[i];
#endif
  __syncthreads(); // expect: divergent-barrier // says: thread 0 of block 64 reaches __syncthreads(), but thread 32 does not
  if (threadIdx.x < 32) atomicAdd(out, parts[threadIdx.x] + parts[threadIdx.x + 32]);
}
// Here nobody needs what the returned threads would have done.
__global__ void scale(int *values, int n) { // provedIf: barriers do not wait for threads that have returned
  __shared__ int factor;
  const int i = 64 * blockIdx.x + threadIdx.x;
  if (i >= n) return;
  if (threadIdx.x == 0) factor = blockIdx.x;
  __syncthreads(); // possible: divergent-barrier // says: if the device waits for threads that have returned
  values[i] *= factor;
}
void run(int *in, int *out, int n) {
  total<<<(n + 63) / 64, 64>>>(in, out, n);
  scale<<<(n + 63) / 64, 64>>>(in, n);
}
