// A thread's pipeline waits for its own copies, and says nothing of the other threads' reads.
#include <cuda/pipeline>

__global__ void total(const float4 *in, float *out, int rounds) { // kernel: proved
  __shared__ float4 stage[64];
  auto pipe = cuda::make_pipeline();
  float sum = 0;
  for (int round = 0; round < rounds; ++round) {
    pipe.producer_acquire();
    cuda::memcpy_async(&stage[threadIdx.x], &in[round * 64 + threadIdx.x], cuda::aligned_size_t<16>(16), pipe); // expect: read-write-race
    pipe.producer_commit();
    pipe.consumer_wait();
    __syncthreads();
    sum += stage[threadIdx.x ^ 33].w;
    pipe.consumer_release();
#ifdef FIXED
    __syncthreads();
#endif
  }
  out[threadIdx.x] = sum;
}

void run(const float4 *in, float *out, int rounds) { total<<<1, 64>>>(in, out, rounds); }
