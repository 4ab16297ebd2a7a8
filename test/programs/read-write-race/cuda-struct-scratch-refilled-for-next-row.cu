// The winner of one row is still being read when the next row starts.
#include <cfloat>
#include <cuda_runtime.h>
struct KV {
  float v;
  int i;
};
__device__ KV better(KV a, KV b) { return a.v >= b.v ? a : b; }
__global__ void argmax(const float *x, int cols, int rows, int *out) {
  __shared__ KV s[128];
  for (int r = blockIdx.x; r < rows; r += gridDim.x) {
    KV me{-FLT_MAX, -1};
    for (int c = threadIdx.x; c < cols; c += blockDim.x) me = better(me, KV{x[r * cols + c], c});
    s[threadIdx.x] = me; // expect: read-write-race
    __syncthreads();
    for (int h = blockDim.x >> 1; h > 0; h >>= 1) {
      if (threadIdx.x < h) s[threadIdx.x] = better(s[threadIdx.x], s[threadIdx.x + h]);
      __syncthreads();
    }
    const int best = s[0].i; // expect: read-write-race
    for (int c = threadIdx.x; c < cols; c += blockDim.x) out[r * cols + c] = c == best;
#ifdef FIXED
    __syncthreads();
#endif
  }
}
void go(const float *x, int *o, int rows, int cols) { argmax<<<std::min(rows, 64), 128>>>(x, cols, rows, o); }
