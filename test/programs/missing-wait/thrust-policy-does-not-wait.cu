// `par_nosync` returns with the work under way.
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>

int main() {
  int *numbers;
  cudaMallocManaged(&numbers, 256 * sizeof(int));
#ifdef FIXED
  thrust::sequence(thrust::cuda::par, numbers, numbers + 256);
#else
  thrust::sequence(thrust::cuda::par_nosync, numbers, numbers + 256);
#endif
  std::printf("%d\n", numbers[255]); // expect: missing-wait
  cudaFree(numbers);
}
