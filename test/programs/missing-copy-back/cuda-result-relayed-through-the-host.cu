#include <cstdio>
#include <cstdlib>

__global__ void square(int *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
__global__ void negate(int *out, const int *in) { out[threadIdx.x] = -in[threadIdx.x]; }

int main() {
  const size_t bytes = 256 * sizeof(int);
  int *first, *second, *last;
  int *relay = (int *)malloc(bytes), *result = (int *)malloc(bytes);
  cudaMalloc(&first, bytes);
  cudaMalloc(&second, bytes);
  cudaMalloc(&last, bytes);
  square<<<1, 256>>>(first);
#ifdef FIXED
  cudaMemcpy(relay, first, bytes, cudaMemcpyDeviceToHost);
#endif
  // An output that is uploaded unset does no harm.
  cudaMemcpy(last, result, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(second, relay, bytes, cudaMemcpyHostToDevice); // expect: missing-copy-back
  negate<<<1, 256>>>(last, second);
  cudaMemcpy(result, last, bytes, cudaMemcpyDeviceToHost);
  printf("%d\n", result[3]);
}
