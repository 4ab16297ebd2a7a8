// The tile suits blocks of up to 256 threads. With as many blocks as elements, only the last works.
__global__ void shift(const float *in, float *out, int n) { // kernel: inconclusive
  extern __shared__ float tile[];
  const int share = n / 4 / gridDim.x, start = blockIdx.x * share;
  const int stop = blockIdx.x == gridDim.x - 1 ? n / 4 : start + share;
  for (int window = start; window < stop; window += 256) {
    tile[threadIdx.x] = 0; // possible: overlapping-write // expect: overlapping-write
#ifdef FIXED
    tile[threadIdx.x + 256] = in[window + threadIdx.x]; // possible: overlapping-write
#else
    tile[threadIdx.x + 1] = in[window + threadIdx.x]; // expect: overlapping-write
#endif
    __syncthreads();
    atomicAdd(out, tile[threadIdx.x + 255]);
    __syncthreads();
  }
}

void run(const float *in, float *out, int n, int blocks, int threads) {
  shift<<<blocks, threads, 8192>>>(in, out, n);
}
