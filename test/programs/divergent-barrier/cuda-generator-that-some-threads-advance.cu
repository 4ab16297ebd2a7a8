// Generators that were seeded alike part ways once only some threads draw.
#include <curand_kernel.h>

__global__ void sample(float *weights, float *jitter) { // kernel: proved
  curandState state;
  curand_init(7, blockIdx.x, 0, &state);
#ifdef FIXED
  const float drawn = curand_uniform(&state);
  if (threadIdx.x == 0) jitter[blockIdx.x] = drawn;
#else
  if (threadIdx.x == 0) jitter[blockIdx.x] = curand_uniform(&state);
#endif
  if (weights[0] > curand_uniform(&state)) __syncthreads(); // expect: divergent-barrier
}

void start(float *weights, float *jitter) { sample<<<4, 64>>>(weights, jitter); }
