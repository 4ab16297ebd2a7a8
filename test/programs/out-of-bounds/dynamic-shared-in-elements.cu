// The third launch parameter counts bytes.
__global__ void reverse(int *values) {
  extern __shared__ int staged[];
  staged[threadIdx.x] = values[threadIdx.x]; // expect: out-of-bounds // says: thread 16 writes staged[16], but staged has 16 elements (64 bytes)
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

void reverseOnDevice(int *values, int count) {
#ifdef FIXED
  reverse<<<1, count, count * sizeof(int)>>>(values);
#else
  reverse<<<1, count, count>>>(values);
#endif
}
