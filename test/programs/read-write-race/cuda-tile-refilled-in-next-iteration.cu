// The loop's second barrier is missing, and the trip count is not known.
__global__ void multiply(const float *a, const float *b, float *c, int n) { // provedIf: blockDim.x <= 16; blockDim.y <= 16
  __shared__ float left[16][16], right[16][16];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    left[y][x] = a[row * n + start + x];       // expect: read-write-race // possible: overlapping-write
    right[y][x] = b[(start + y) * n + column]; // expect: read-write-race
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
#ifdef FIXED
    __syncthreads();
#endif
  }
  if (column < n) c[row * n + column] = sum; // possible: overlapping-write // says: unless blockDim.x <= 16 and blockDim.y <= 16
}
