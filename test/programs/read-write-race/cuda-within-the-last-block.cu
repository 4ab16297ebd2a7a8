// Some block is the last, and its threads need barriers like any others.
__device__ unsigned arrived;

__global__ void finish(float *parts) {
  __shared__ unsigned ticket;
  __shared__ float line[64];
  __threadfence();
  if (threadIdx.x == 0) ticket = atomicAdd(&arrived, 1);
  __syncthreads();
  if (ticket != gridDim.x - 1) return;
  line[threadIdx.x] = parts[threadIdx.x]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  parts[threadIdx.x] = line[63 - threadIdx.x];
}

void run(float *parts) { finish<<<16, 64>>>(parts); }
