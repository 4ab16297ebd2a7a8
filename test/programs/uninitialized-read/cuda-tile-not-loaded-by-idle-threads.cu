// Threads with no body of their own skip their share of each tile, which the others still read.
__global__ void attract(const float *position, float *force, int n) {
  __shared__ float tile[128];
  const int i = blockIdx.x * 128 + threadIdx.x;
  float sum = 0;
  for (int base = 0; base < n; base += 128) {
#ifdef FIXED
    if (base + threadIdx.x < n) tile[threadIdx.x] = position[base + threadIdx.x];
#else
    if (i < n && base + threadIdx.x < n) tile[threadIdx.x] = position[base + threadIdx.x];
#endif
    __syncthreads();
    for (int k = 0; i < n && k < 128 && base + k < n; ++k)
      sum += tile[k] - position[i]; // expect: uninitialized-read // says: reads tile[64]
    __syncthreads();
  }
  if (i < n) force[i] = sum;
}
void run(const float *position, float *force, int n) {
  attract<<<(n + 127) / 128, 128>>>(position, force, n);
}
