// Each thread leaves the loop when its own element has converged.
#include <cuda_runtime.h>
__global__ void it(float *x, float eps) {
  __shared__ float s[256];
  float v = x[blockIdx.x * 256 + threadIdx.x], delta;
  do {
    s[threadIdx.x] = v;
    __syncthreads(); // expect: divergent-barrier // says: thread 0 of block 0 reaches __syncthreads(), but thread 1 does not
    float nv = 0.5f * (v + s[(threadIdx.x + 1) % 256]);
    delta = fabsf(nv - v);
    v = nv;
#ifdef FIXED
  } while (__syncthreads_or(delta > eps));
#else
    __syncthreads(); // expect: divergent-barrier
  } while (delta > eps);
#endif
  x[blockIdx.x * 256 + threadIdx.x] = v;
}
void go(float *b) { it<<<4, 256>>>(b, 1e-3f); }
