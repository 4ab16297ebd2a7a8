// Whatever the list's length, some thread reads an element that another is storing.
__global__ void last(const int *lengths, const float *in, float *out) {
  __shared__ float list[128];
  const int length = min(lengths[blockIdx.x], 128);
  if (threadIdx.x < length) list[threadIdx.x] = in[blockIdx.x * 128 + threadIdx.x];
#ifdef FIXED
  __syncthreads();
#endif
  if (threadIdx.x < length)
    out[blockIdx.x * 128 + threadIdx.x] = list[length - 1 - threadIdx.x]; // expect: read-write-race
}

void run(const int *lengths, const float *in, float *out) { last<<<4, 128>>>(lengths, in, out); }
