// The grid is rounded up, so the last block has threads with no element, whatever its size.
__global__ void sum(const float *in, float *out, int n) {
  extern __shared__ float partial[];
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
#ifdef FIXED
  partial[t] = i < n ? in[i] : 0;
#else
  if (i < n) partial[t] = in[i];
#endif
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step >>= 1) {
    if (t < step) partial[t] += partial[t + step]; // expect: uninitialized-read
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = partial[0];
}
void run(const float *in, float *out, int n, int block) {
  sum<<<(n + block - 1) / block, block, block * sizeof(float)>>>(in, out, n);
}
