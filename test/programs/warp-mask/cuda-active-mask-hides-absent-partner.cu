// The active mask is right, but the partner lane is not in it.
#include <cuda_runtime.h>
__global__ void seg(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = i < n ? in[i] : 0;
#ifdef FIXED
  float o = __shfl_xor_sync(0xffffffff, v, 1);
  if (threadIdx.x % 2 == 0) v += o;
#else
  if (threadIdx.x % 2 == 0) v += __shfl_xor_sync(__activemask(), v, 1); // expect: warp-mask // says: which does not take part
#endif
  if (i < n) out[i] = v;
}
void go(float *a, float *b) { seg<<<4, 256>>>(a, b, 1000); }
