// A kernel gets the memory of a vector, and its size with it.
#include <hip/hip_runtime.h>
#include <thrust/device_vector.h>

__global__ void fill(int *numbers) { numbers[blockIdx.x * 256 + threadIdx.x] = 1; } // expect: out-of-bounds

int main() {
#ifdef FIXED
  thrust::device_vector<int> numbers(1024);
#else
  thrust::device_vector<int> numbers(1000);
#endif
  fill<<<4, 256>>>(thrust::raw_pointer_cast(numbers.data()));
  return numbers[0];
}
