// A thread that skips all that is left ends as one that returns does. One that may come to a later
// barrier or access does not.
__global__ void swap(float *out, const float *in, int n) { // provedIf: barriers do not wait for threads that have returned
  __shared__ float tile[2][32];
  const int column = blockIdx.x * 32 + threadIdx.x;
  if (column < n) {
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * n + column];
    __syncthreads(); // possible: divergent-barrier
    out[threadIdx.y * n + column] = tile[1 - threadIdx.y][threadIdx.x];
  }
}
__global__ void meetLater(int n, int m) { // kernel: inconclusive
  const int column = blockIdx.x * 32 + threadIdx.x;
  if (column < n) __syncthreads(); // possible: divergent-barrier
  if (column < m) __syncthreads(); // possible: divergent-barrier
}
__global__ void readLater(float *out, int n) { // kernel: inconclusive
  __shared__ float tile[32];
  if (threadIdx.x < n) {
    __syncthreads(); // possible: divergent-barrier
    tile[threadIdx.x] = 1;
  } else {
    out[threadIdx.x] = tile[0];
  }
}
void run(float *out, const float *in, int n, int m) {
  swap<<<(n + 31) / 32, dim3(32, 2)>>>(out, in, n);
  meetLater<<<(n + 31) / 32, 32>>>(n, m);
  readLater<<<1, 32>>>(out, n);
}
