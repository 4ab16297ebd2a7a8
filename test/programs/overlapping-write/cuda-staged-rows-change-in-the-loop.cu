// Only the first round finds the table as it was filled.
__global__ void walk(float *out, int rounds) { // unproved: later rounds share a row
  __shared__ int rows[64];
  rows[threadIdx.x] = threadIdx.x;
  __syncthreads();
  for (int round = 0; round < rounds; ++round) {
    out[rows[63 - threadIdx.x]] = threadIdx.x;
    __syncthreads();
#ifndef FIXED
    rows[threadIdx.x] = threadIdx.x / 2;
#endif
    __syncthreads();
  }
}

void run(float *out, int rounds) { walk<<<1, 64>>>(out, rounds); }
