// A barrier does not wait for asynchronous copies.
#include <cuda_pipeline.h>

__global__ void mirror(const float *in, float *out) { // kernel: proved
  __shared__ float line[128];
  __pipeline_memcpy_async(&line[threadIdx.x], &in[threadIdx.x], sizeof(float)); // expect: read-write-race
  __pipeline_commit();
#ifdef FIXED
  __pipeline_wait_prior(0);
#endif
  __syncthreads();
  out[threadIdx.x] = line[127 - threadIdx.x];
}

void run(const float *in, float *out) { mirror<<<1, 128>>>(in, out); }
