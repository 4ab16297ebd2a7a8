// The caller's "address" is an offset into the constant pool.
#include <cuda_runtime.h>

__constant__ float pool[512];

__global__ void scale(float *values) { values[threadIdx.x] *= pool[threadIdx.x]; }

void upload(void *place, const float *factors, bool wait, float *values) {
  cudaMemcpyToSymbol(pool, factors, 64 * sizeof(float), reinterpret_cast<size_t>(place));
  scale<<<1, 64>>>(values);
  if (wait) cudaDeviceSynchronize();
}
