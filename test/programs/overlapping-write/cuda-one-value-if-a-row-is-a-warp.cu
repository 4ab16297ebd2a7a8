// Lanes that have been given one value may all store it, if no other warp shares their row.
__global__ void publish(const int *in, int *out) { // provedIf: blockDim.x == 32; stores of one value do not race
  __shared__ int partial[32][32];
  partial[threadIdx.y][threadIdx.x] = in[threadIdx.x]; // possible: overlapping-write
  __syncthreads();
  if (partial[0][0] > 0) out[0] = threadIdx.x / 32; // possible: overlapping-write
}
