// A library function allocates its own result, and its guard is off by one.
#include <hip/hip_runtime.h>

__global__ void iota(int *out, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i >= count) return;
#else
  if (i > count) return;
#endif
  out[i] = i; // expect: out-of-bounds // says: thread 32 of block 4 writes out[288], but out has 288 elements (1152 bytes)
}

int *makeSequence(unsigned count, unsigned threads) {
  int *out = nullptr;
  if (hipMalloc(&out, count * sizeof(int)) != hipSuccess) return nullptr;
  iota<<<(count + threads - 1) / threads, threads>>>(out, count);
  return out;
}
