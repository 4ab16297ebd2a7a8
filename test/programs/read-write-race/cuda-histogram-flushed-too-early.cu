// Whatever the bytes are, some thread's bin is flushed by another.
__global__ void histogram(const unsigned char *bytes, unsigned *counts) {
  __shared__ unsigned bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[bytes[blockIdx.x * 256 + threadIdx.x]], 1); // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]); // expect: read-write-race
}
