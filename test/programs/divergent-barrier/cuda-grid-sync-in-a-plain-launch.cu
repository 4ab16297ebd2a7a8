// Only a cooperative launch has all its blocks running at once.
#include <cooperative_groups.h>

__global__ void rotate(int *values) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  const int next = values[(i + 1) % 256];
  cooperative_groups::this_grid().sync(); // expect: divergent-barrier // says: the launch is not cooperative
  values[i] = next;
}

int main() {
  int *values;
  cudaMalloc(&values, 256 * sizeof(int));
  cudaMemset(values, 0, 256 * sizeof(int));
#ifdef FIXED
  void *arguments[] = {&values};
  cudaLaunchCooperativeKernel((void *)rotate, dim3(4), dim3(64), arguments, 0, 0);
#else
  rotate<<<4, 64>>>(values);
#endif
  cudaDeviceSynchronize();
}
