#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_store.cuh>
#include <cublas_v2.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <curand_kernel.h>
#include <mma.h>
#include <thrust/device_vector.h>
#include <thrust/fill.h>

#if defined(WITH_SDK) == defined(__GPU_CALL)
#error the wrong declarations are in use
#endif

static_assert(sizeof(curandState) == 48 && sizeof(curandStatePhilox4_32_10_t) == 64);

__global__ void draw(float *out, int *count) {
  using Reduce = cub::BlockReduce<float, 64>;
  __shared__ Reduce::TempStorage storage;
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  const float sum = Reduce(storage).Sum(curand_uniform(&state));
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
  cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(1, cuda::memory_order_relaxed);
}

__device__ void stage(float *tile, const float *in,
                      cuda::barrier<cuda::thread_scope_block> &ready) {
  cuda::memcpy_async(tile, in, sizeof(float), ready);
  ready.arrive_and_wait();
}

__device__ void transpose(const float *in, float *out, int valid) {
  float items[4];
  cub::LoadDirectStriped<64>(threadIdx.x, in, items, valid, 0);
  cub::StoreDirectBlocked(threadIdx.x, out, items, valid);
  cub::LoadDirectWarpStriped(threadIdx.x, in, items);
}

float2 *previous(thrust::device_ptr<float2> end) {
  end -= 1;
  return end ? (--end).get() : nullptr;
}

__device__ void clear(float *tile) {
  using namespace nvcuda;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> zero;
  wmma::fill_fragment(zero, 0.0f);
  wmma::store_matrix_sync(tile, zero, 16, wmma::mem_row_major);
}

float run(cublasHandle_t blas, int *count) {
  thrust::device_vector<float> sums(8);
  thrust::fill(sums.begin(), sums.end(), 0.0f);
  draw<<<8, 64>>>(thrust::raw_pointer_cast(sums.data()), count);
  float norm;
  cublasSnrm2(blas, 8, sums.data().get(), 1, &norm);
  cublasSetVector(1, sizeof norm, &norm, 1, sums.data().get(), 1);
  return norm;
}
