// The span's length is given in bytes, so the guard admits threads beyond the allocation.
// Repaired: the span's length is given in elements, and the guard stops at the allocation's end.
#include <cuda/std/span>
#include <cuda_runtime.h>

__global__ void fade(cuda::std::span<float> samples) {
  auto rest = samples.subspan(blockIdx.x * blockDim.x);
  if (threadIdx.x < rest.size())
    rest[threadIdx.x] = 1.0f / (1 + blockIdx.x); // expect: out-of-bounds
}

int main() {
  constexpr size_t count = 1000, bytes = count * sizeof(float);
  float *raw = nullptr;
  cudaMalloc(&raw, bytes);
#ifdef FIXED
  fade<<<4, 256>>>(cuda::std::span<float>{raw, count});
#else
  fade<<<4, 256>>>(cuda::std::span<float>{raw, bytes});
#endif
  cudaDeviceSynchronize();
  cudaFree(raw);
}
