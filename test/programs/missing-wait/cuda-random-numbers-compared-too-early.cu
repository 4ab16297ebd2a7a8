// A generator of the host waits for nothing.
#include <cstdio>
#include <curand.h>

int main() {
  curandGenerator_t onDevice, onHost;
  cudaStream_t stream;
  float *numbers, *fetched, expected[256];
  cudaStreamCreate(&stream);
  cudaMalloc(&numbers, sizeof expected);
  cudaMallocHost(&fetched, sizeof expected);
  curandCreateGenerator(&onDevice, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGeneratorHost(&onHost, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetStream(onDevice, stream);
  curandGenerateUniform(onDevice, numbers, 256);
  cudaMemcpyAsync(fetched, numbers, sizeof expected, cudaMemcpyDeviceToHost, stream);
  curandGenerateUniform(onHost, expected, 256);
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
  printf("%f\n", fetched[0] - expected[0]); // expect: missing-wait
}
