// A fence and `volatile` order nothing.
__global__ void broadcast(const float *in, float *out) {
  __shared__ volatile float chosen;
  if (threadIdx.x == 0) chosen = in[blockIdx.x]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#else
  __threadfence_block();
#endif
  out[blockIdx.x * blockDim.x + threadIdx.x] = chosen; // expect: read-write-race
}
