// The test is of the whole index, and says nothing of how long a tile is.
__global__ void twice(float *values, int tile, long n) { // provedIf: tile >= blockDim.x
  const int i = blockIdx.x * tile + threadIdx.x;
  if (i < n) values[i] *= 2; // possible: overlapping-write
}
