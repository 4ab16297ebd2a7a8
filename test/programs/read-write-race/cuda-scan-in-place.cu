// Each step reads a neighbour that is being updated; the block size is free.
__global__ void scan(int *data) {
  extern __shared__ int sums[];
  const unsigned me = threadIdx.x;
  sums[me] = data[blockIdx.x * blockDim.x + me];
  __syncthreads();
  for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
    const int before = me >= distance ? sums[me - distance] : 0; // expect: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
    sums[me] += before; // expect: read-write-race
    __syncthreads();
  }
  data[blockIdx.x * blockDim.x + me] = sums[me];
}
