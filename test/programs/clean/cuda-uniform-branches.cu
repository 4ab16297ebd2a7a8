// Barriers under conditions that are the same for the whole block.
__global__ void by_quotient(float *a) { // kernel: proved
  if ((blockIdx.x * blockDim.x + threadIdx.x) / blockDim.x % 2 == 0) __syncthreads();
}
__global__ void by_shared_flag(const float *a) { // kernel: proved
  __shared__ bool again;
  do {
    __syncthreads();
    if (threadIdx.x == 0) again = a[blockIdx.x] > 1;
    __syncthreads();
  } while (again);
}
__global__ void by_row_length(const int *lengths) { // kernel: proved
  for (int k = 0; k < lengths[blockIdx.x]; ++k) __syncthreads();
}
__global__ void halving(float *out, const float *in) { // kernel: proved
  extern __shared__ float sums[];
  sums[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
