// The policy names the stream.
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void fill(int *numbers) { numbers[threadIdx.x] = 1; }

int main() {
  cudaStream_t filling, other;
  cudaStreamCreateWithFlags(&filling, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  int *numbers;
  cudaMalloc(&numbers, 256 * sizeof(int));
  fill<<<1, 256, 0, filling>>>(numbers); // expect: stream-race
#ifdef FIXED
  other = filling;
#endif
  std::printf("%d\n", thrust::reduce(thrust::cuda::par.on(other), numbers, numbers + 256));
}
