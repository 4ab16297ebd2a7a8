// Every thread of a block has frexpf store its exponent in the same element.
// Repaired: frexpf and remquof store into elements that belong to the calling thread.
#include <cuda_runtime.h>
#include <math.h>

__global__ void decompose(float *mantissa, int *exponent, int *quadrant) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float angle = remquof(1.0f + 3.0f * i, 1.5707964f, quadrant + i);
#ifdef FIXED
  mantissa[i] = frexpf(angle + i, &exponent[i]);
#else
  mantissa[i] = frexpf(angle + i, &exponent[blockIdx.x]); // expect: overlapping-write // says: thread 0 and thread 1 both write exponent[0]
#endif
}

int main() {
  const int n = 384;
  float *mantissa;
  int *exponent, *quadrant;
  cudaMalloc(&mantissa, n * sizeof(float));
  cudaMalloc(&exponent, n * sizeof(int));
  cudaMalloc(&quadrant, n * sizeof(int));
  decompose<<<n / 128, 128>>>(mantissa, exponent, quadrant);
  cudaDeviceSynchronize();
  cudaFree(mantissa);
  cudaFree(exponent);
  cudaFree(quadrant);
}
