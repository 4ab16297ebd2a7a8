// Only half of the table is filled, and the other half is used as indices.
__global__ void scatter(int *out) {
  __shared__ int rows[64];
#ifndef FIXED
  if (threadIdx.x < 32)
#endif
    rows[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[rows[63 - threadIdx.x]] = threadIdx.x; // expect: uninitialized-read
}

void run(int *out) { scatter<<<1, 64>>>(out); }
