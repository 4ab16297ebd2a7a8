// Correct: the barrier is skipped only if no thread has a store to publish.
__global__ void clampAndShift(float *out, const float *in) { // kernel: inconclusive
  __shared__ float tile[128];
  const int t = threadIdx.x;
  const float value = in[t];
  tile[t] = value;
  const int dirty = __syncthreads_or(value < 0);
  if (value < 0) tile[t] = 0;
  if (dirty) __syncthreads();
  out[t] = tile[(t + 1) % 128]; // possible: read-write-race // says: if the tests around the two accesses can pass together
}

void launch(float *out, const float *in) { clampAndShift<<<1, 128>>>(out, in); }
