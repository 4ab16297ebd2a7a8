// The kernel takes adjacent differences in place through thrust::device_ptr.
// Repaired: the adjacent differences go to a second array.
#include <cuda_runtime.h>
#include <thrust/device_ptr.h>

template <typename In, typename Out> __global__ void deltas(In first, In last, Out out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (first + i + 1 < last) {
    const int next = *(first + i + 1);
    const int current = first[i];
    out[i] = next - current + i; // expect: read-write-race // says: thread 1 overwrites a[1] while thread 0 may still be reading it
  }
}

int main() {
  int *a, *b;
  cudaMalloc(&a, 500 * sizeof(int));
  cudaMalloc(&b, 500 * sizeof(int));
  cudaMemset(a, 1, 500 * sizeof(int));
  thrust::device_ptr<int> stamps = thrust::device_pointer_cast(a);
#ifdef FIXED
  deltas<<<4, 128>>>(stamps, stamps + 500, thrust::device_pointer_cast(b));
#else
  deltas<<<4, 128>>>(stamps, stamps + 500, stamps);
#endif
  cudaDeviceSynchronize();
  cudaFree(a);
  cudaFree(b);
}
