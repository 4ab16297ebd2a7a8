#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>

__global__ void twice(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float value = __builtin_nontemporal_load(in + i);
#ifdef FIXED
  __builtin_nontemporal_store(2 * value, out + i);
#else
  __builtin_nontemporal_store(2 * value, out + threadIdx.x); // expect: overlapping-write
#endif
}

void run(const float *in, float *out) {
  roctxRangePush("twice");
  twice<<<8, 64>>>(in, out);
  roctxRangePop();
}
