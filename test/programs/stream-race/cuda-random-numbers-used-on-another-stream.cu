#include <curand.h>

__global__ void scale(float *numbers) { numbers[threadIdx.x] *= 2; } // expect: stream-race

int main() {
  curandGenerator_t generator;
  cudaStream_t drawing, working;
  float *numbers;
  cudaStreamCreate(&drawing);
  cudaStreamCreate(&working);
  cudaMalloc(&numbers, 256 * sizeof(float));
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
#ifdef FIXED
  curandSetStream(generator, working);
#else
  curandSetStream(generator, drawing);
#endif
  curandGenerateUniform(generator, numbers, 256); // expect: stream-race
  scale<<<1, 256, 0, working>>>(numbers);
  cudaDeviceSynchronize();
}
