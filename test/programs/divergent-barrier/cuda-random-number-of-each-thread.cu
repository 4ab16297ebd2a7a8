// Threads agree on a random number only if they seed their generators alike.
#include <curand_kernel.h>

__global__ void sample(float *weights, int rounds, unsigned long long seed) { // kernel: proved
  curandStatePhilox4_32_10_t state;
#ifdef FIXED
  curand_init(seed, blockIdx.x, 0, &state);
#else
  curand_init(seed, threadIdx.x, 0, &state);
#endif
  for (int round = 0; round < rounds; ++round)
    if (weights[round] > curand_uniform(&state)) __syncthreads(); // expect: divergent-barrier
}

void start(float *weights, int rounds) { sample<<<4, 64>>>(weights, rounds, 7); }
