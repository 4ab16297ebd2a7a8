// A bound that one thread stored before the loop is the same in every iteration.
__global__ void reverseTiles(float *rows, const int *lengths) {
  __shared__ int tiles;
  __shared__ float tile[128];
  const int t = threadIdx.x;
  if (t == 0) tiles = (lengths[blockIdx.x] + 127) / 128;
  __syncthreads();
  float sum = 0;
#ifdef FIXED
  for (int i = t; i < tiles * 128; i += 128) {
#else
  for (int i = t; i < tiles * 128 + 64; i += 128) {
#endif
    tile[t] = i;
    __syncthreads(); // expect: divergent-barrier // says: thread 0 of block 0 reaches __syncthreads(), but thread 64 does not
    sum += tile[127 - t];
    __syncthreads(); // expect: divergent-barrier
  }
  rows[blockIdx.x * 128 + t] = sum;
}

void launch(float *rows, const int *lengths) { reverseTiles<<<4, 128>>>(rows, lengths); }
