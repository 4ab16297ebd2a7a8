// The block's size follows from a length that is not known, and that must be at least 100.
#include <cstdlib>

int lengthOfInput();

__global__ void pairUp(const float *in, float *out) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = in[threadIdx.x];
#ifdef FIXED
  __syncthreads();
#endif
  out[threadIdx.x] = staged[threadIdx.x ^ 1]; // expect: read-write-race // says: thread 0 reads staged[1] while thread 1 may still be writing it
}

void run(const float *in, float *out) {
  const int length = lengthOfInput();
  if (length < 100 || length > 2048) exit(1);
  pairUp<<<1, length / 2, length * 2>>>(in, out);
}
