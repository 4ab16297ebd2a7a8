// Each block looks its rows up in a table that it has filled itself.
__global__ void scatter(float *out, const float *in) {
  __shared__ int rows[64];
#ifdef FIXED
  rows[threadIdx.x] = blockIdx.x * 64 + threadIdx.x;
#else
  rows[threadIdx.x] = blockIdx.x * 32 + threadIdx.x;
#endif
  __syncthreads();
  for (int k = 0; k < 64; ++k)
    out[rows[k] * 64 + threadIdx.x] = in[blockIdx.x]; // expect: overlapping-write
}

void run(float *out, const float *in) { scatter<<<4, 64>>>(out, in); }
