// The copied configuration keeps the wide block for narrow rows.
// Repaired: the copied configuration gets a block as narrow as the rows.
#include "../cuda_setup.h"

__global__ void rows(int *p, int pitch) {
  p[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

int main() {
  int *d = zeros(256);
  cudaLaunchAttribute attr{};
  attr.id = cudaLaunchAttributePriority;
  attr.val.priority = 0;
  cudaLaunchConfig_t wide{};
  wide.gridDim = dim3(4);
  wide.blockDim = dim3(64);
  wide.stream = newStream();
  wide.attrs = &attr;
  wide.numAttrs = 1;
  cudaLaunchKernelEx(&wide, rows, d, 64);
  cudaLaunchConfig_t narrow = wide;
#ifdef FIXED
  narrow.blockDim.x = 32;
#else
  wide.blockDim.x = 32;
#endif
  cudaLaunchKernelEx(&narrow, rows, d, 32);
  cudaStreamSynchronize(wide.stream);
}
