// With no launch in sight, a row of the shared array says how wide the block is.
__global__ void trellis(float *metrics, int steps) { // provedIf: blockDim.x <= 64
  __shared__ float paths[2][64];
  const int state = threadIdx.x;
  paths[0][state] = metrics[blockIdx.x * blockDim.x + state];
  __syncthreads();
  for (int step = 0; step < steps; ++step) {
    paths[1 - step % 2][state] = paths[step % 2][state / 2] + 1; // expect: read-write-race // possible: read-write-race
#ifdef FIXED
    __syncthreads();
#endif
  }
  metrics[blockIdx.x * blockDim.x + state] = paths[steps % 2][state];
}
