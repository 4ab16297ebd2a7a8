// Races by the letter that programs rely on.
__global__ void any_negative(const float *a, int *found) { // kernel: inconclusive
  if (*found) return;
  if (a[blockIdx.x * blockDim.x + threadIdx.x] < 0) *found = 1; // possible: overlapping-write|read-write-race
}
__global__ void multiply_atomically(const float *a, int *bits) { // kernel: inconclusive
  int seen = *bits, expected;
  do {
    expected = seen;
    seen = atomicCAS(bits, expected, __float_as_int(__int_as_float(expected) * a[threadIdx.x])); // possible: read-write-race
  } while (seen != expected);
}
__global__ void raise(const int *a, int *top) { // kernel: inconclusive
  if (a[threadIdx.x] > *top) atomicMax(top, a[threadIdx.x]); // possible: read-write-race
}
__global__ void locked(int *lock, float *total, const float *a) { // kernel: inconclusive
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total += a[blockIdx.x]; // possible: overlapping-write|read-write-race // says: if the loop that polls memory does not order them
  __threadfence();
  atomicExch(lock, 0);
}
