// A point has at most three coordinates, but no count of taps fits a tile without a halo.
__global__ void smooth(const float *in, float *out, int rank, int taps) {
#ifdef FIXED
  __shared__ float tile[128 + 8];
  if (threadIdx.x < 8) tile[128 + threadIdx.x] = 0;
#else
  __shared__ float tile[128];
#endif
  float point[3];
  for (int k = 0; k < rank; ++k) point[k] = in[threadIdx.x * rank + k]; // possible: out-of-bounds
  tile[threadIdx.x] = point[0];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < taps && k < 8; ++k) sum += tile[threadIdx.x + k]; // expect: out-of-bounds
  out[threadIdx.x] = sum;
}

void run(const float *in, float *out, int rank, int taps) { smooth<<<1, 128>>>(in, out, rank, taps); }
