// A stage that is released may be filled again at once.
#include <cooperative_groups.h>
#include <cuda/pipeline>
__global__ void mirror(const int *__restrict__ in, int *__restrict__ out) {
  __shared__ int stage[2][64];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int tile = 0, next = 0; tile < 5; ++tile) {
    for (; next < 5 && next < tile + 2; ++next) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&stage[next % 2][threadIdx.x], in + next * 64 + threadIdx.x, sizeof(int), pipeline); // expect: read-write-race
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
#ifdef FIXED
    out[tile * 64 + threadIdx.x] = stage[tile % 2][63 - threadIdx.x];
    pipeline.consumer_release();
#else
    pipeline.consumer_release();
    out[tile * 64 + threadIdx.x] = stage[tile % 2][63 - threadIdx.x];
#endif
  }
}
void run(const int *in, int *out) { mirror<<<1, 64>>>(in, out); }
