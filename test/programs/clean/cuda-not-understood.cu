// What is not understood is neither proved nor guessed at.
#include <cuda_pipeline.h>

__global__ void assembly(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  asm volatile("bar.sync 1, 64;");
  a[threadIdx.x + 1] = 2; // possible: overlapping-write // says: if code that was not followed allows it
}
__global__ void jumps(float *a) { // kernel: inconclusive
again:
  a[threadIdx.x] /= 2;
  if (a[threadIdx.x] > 1) goto again;
}
__device__ void elsewhere();
__global__ void foreign(float *a) { // kernel: inconclusive
  a[threadIdx.x] = 1;
  elsewhere();
  a[threadIdx.x + 1] = 2; // possible: overlapping-write // says: if code that was not followed allows it
}
template <template <class> class Box> __global__ void noStandInFits(Box<int> *a) {} // kernel: not-analysed

// It is not followed which of several batches in flight fills which buffer.
__global__ void doubleBuffered(const float *in, float *out, int rounds) { // kernel: inconclusive
  __shared__ float stage[2][32];
  __pipeline_memcpy_async(&stage[0][threadIdx.x], in + threadIdx.x, 4);
  __pipeline_commit();
  for (int round = 0; round < rounds; ++round) {
    __pipeline_memcpy_async(&stage[(round + 1) % 2][threadIdx.x], in + threadIdx.x, 4); // possible: overlapping-write
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    out[blockIdx.x * 32 + threadIdx.x] += stage[round % 2][31 - threadIdx.x];
    __syncthreads();
  }
}
