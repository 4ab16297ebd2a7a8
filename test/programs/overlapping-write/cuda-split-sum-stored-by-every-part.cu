// Every part of a split sum stores to the same half-precision result.
#include <cuda_fp16.h>
#include <cuda_runtime.h>
template <int SPLIT> __global__ void gemv(const half *a, const half *x, half *y, int k) {
  const int row = blockIdx.x, part = blockIdx.y;
  float acc = 0;
  for (int j = part * (k / SPLIT) + threadIdx.x; j < (part + 1) * (k / SPLIT); j += 32)
    acc += __half2float(a[row * k + j]) * __half2float(x[j]);
  for (int o = 16; o; o >>= 1) acc += __shfl_down_sync(~0u, acc, o);
#ifdef FIXED
  if (threadIdx.x == 0) y[row * SPLIT + part] = __float2half(acc);
#else
  if (threadIdx.x == 0) y[row] = __float2half(acc); // expect: overlapping-write
#endif
}
void go(const half *a, const half *x, half *y, int rows, int k, cudaStream_t s) {
  gemv<4><<<dim3(rows, 4), 32, 0, s>>>(a, x, y, k);
}
