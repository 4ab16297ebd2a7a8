// With two groups under way, a wait that leaves two pending waits for neither.
#include <cuda_pipeline.h>
#ifdef FIXED
#define PENDING 1
#else
#define PENDING 2
#endif
__global__ void doubleBuffered(const float *__restrict__ in, float *__restrict__ out) {
  __shared__ float stage[2][32];
  __pipeline_memcpy_async(&stage[0][threadIdx.x], in + threadIdx.x, 4);
  __pipeline_commit();
  for (int round = 0; round < 6; ++round) {
    __pipeline_memcpy_async(&stage[(round + 1) % 2][threadIdx.x], in + (round + 1) * 32 + threadIdx.x, 4); // expect: read-write-race|overlapping-write
    __pipeline_commit();
    __pipeline_wait_prior(PENDING);
    __syncthreads();
    out[round * 32 + threadIdx.x] = stage[round % 2][31 - threadIdx.x]; // expect: read-write-race
    __syncthreads();
  }
  __pipeline_wait_prior(0);
}
void run(const float *in, float *out) { doubleBuffered<<<1, 32>>>(in, out); }
