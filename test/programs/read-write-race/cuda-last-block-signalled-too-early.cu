// One thread takes the ticket for its block, so it must first wait for the others' stores.
__device__ unsigned arrived;

__global__ void total(const float *in, float *parts, float *out) { // provedIf: arrived starts at 0
  __shared__ bool isLast;
  parts[blockIdx.x * 64 + threadIdx.x] = in[blockIdx.x * 64 + threadIdx.x] * 2; // expect: read-write-race
  __threadfence();
#ifdef FIXED
  __syncthreads();
#endif
  if (threadIdx.x == 0) isLast = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!isLast) return;
  float sum = 0;
  for (int block = 0; block < gridDim.x; ++block) sum += parts[block * 64 + threadIdx.x];
  out[threadIdx.x] = sum;
}

// Here the thread that stores takes the ticket too.
__global__ void totalOfLeaders(const float *in, float *parts, float *out) { // provedIf: arrived starts at 0
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = in[blockIdx.x];
    __threadfence();
    isLast = atomicInc(&arrived, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast && threadIdx.x < gridDim.x) out[threadIdx.x] = parts[threadIdx.x];
}

void run(const float *in, float *parts, float *out) {
  total<<<16, 64>>>(in, parts, out);
  totalOfLeaders<<<16, 64>>>(in, parts, out);
}
