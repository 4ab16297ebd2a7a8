// A ring of sixteen rows is right for blocks of four rows, where a thread's upper neighbour four
// rows away is its own earlier store.
__global__ void blur(const float *in, float *out) { // kernel: inconclusive
  __shared__ float ring[16][32];
  const unsigned x = threadIdx.x, y = threadIdx.y;
  float sum = 0;
  for (unsigned row = y; row < 64 + y; row += 4) {
    ring[(row + 12) % 16][x] = in[32 * row + x]; // possible: overlapping-write // says: unless blockDim.x <= 32 and blockDim.y == 8
    if (row >= 12 + y) sum += ring[row % 16][x] + ring[(row + 1) % 16][x]; // possible: read-write-race
    __syncthreads();
  }
  atomicAdd(out, sum);
}
