// cudaLaunchKernel, with a stride that forgets the grid.
#include <cuda_runtime.h>
__global__ void scale(float *data, int count) {
#ifdef FIXED
  const int stride = blockDim.x * gridDim.x;
#else
  const int stride = blockDim.x;
#endif
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
    data[i] *= 2; // expect: overlapping-write
}
void run(float *data) {
  int count = 100000;
  void *arguments[] = {&data, &count};
  cudaLaunchKernel((void *)scale, dim3(16), dim3(128), arguments, 0, 0);
}
