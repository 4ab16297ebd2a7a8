// Scratch memory is reused, behind a guard that divides in floating point.
#include <cstdlib>
#include <cuda_runtime.h>
template <class T> __device__ T warp_sum(T v) {
  for (int m = 16; m > 0; m >>= 1) v += __shfl_xor_sync(0xffffffff, v, m);
  return v;
}
template <class T> __device__ T block_sum(T v) {
  static __shared__ T sh[32];
  int lane = threadIdx.x & 0x1f, wid = threadIdx.x >> 5;
  v = warp_sum(v);
#ifdef FIXED
  __syncthreads();
#endif
  if (lane == 0) sh[wid] = v; // expect: read-write-race // says: thread 32 overwrites sh[1] while thread 1 may still be reading it
  __syncthreads();
  v = (threadIdx.x < (blockDim.x / 32.f)) ? sh[lane] : T(0); // expect: read-write-race
  return warp_sum(v);
}
__global__ void ln(float *x, int n) {
  __shared__ float mean, var;
  float s = 0, q = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    float v = x[blockIdx.x * n + i];
    s += v;
    q += v * v;
  }
  s = block_sum(s);
  q = block_sum(q);
  if (threadIdx.x == 0) {
    mean = s / n;
    var = q / n;
  }
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    x[blockIdx.x * n + i] = (x[blockIdx.x * n + i] - mean) * rsqrtf(var);
}
int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 768;
  float *x;
  cudaMallocManaged(&x, n * 64);
  for (int i = 0; i < n * 16; i++) x[i] = i;
  dim3 b(std::min(n, 1024));
  ln<<<16, b>>>(x, n);
  cudaDeviceSynchronize();
}
