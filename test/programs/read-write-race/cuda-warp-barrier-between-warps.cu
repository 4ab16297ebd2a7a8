// __syncwarp orders one warp, and the partner is in the other.
__global__ void swap_halves(float *data) {
  __shared__ float staged[64];
  staged[threadIdx.x] = data[threadIdx.x]; // expect: read-write-race
  __syncwarp();
#ifdef FIXED
  data[threadIdx.x] = staged[threadIdx.x ^ 16];
#else
  data[threadIdx.x] = staged[threadIdx.x ^ 32]; // expect: read-write-race
#endif
}
void run(float *data) { swap_halves<<<1, 64>>>(data); }
