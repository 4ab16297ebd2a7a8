// An asynchronous copy to pageable memory may be synchronous, so no fault is certain.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  float values[256], *device;
  cudaMalloc(&device, sizeof values);
  fill<<<1, 256>>>(device, 256, 1);
  cudaMemcpyAsync(values, device, sizeof values, cudaMemcpyDeviceToHost);
  printf("%f\n", values[0]); // possible: missing-wait // says: if what may wait for it does not
} // possible: missing-wait // says: if what may wait for it does not
