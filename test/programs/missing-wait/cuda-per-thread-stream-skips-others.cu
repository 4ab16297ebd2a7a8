// A blocking copy on the per-thread default stream does not wait for other streams.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  float *managed, *other, value;
  cudaMallocManaged(&managed, 256 * sizeof(float));
  cudaMalloc(&other, sizeof(float));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  fill<<<1, 256, 0, stream>>>(managed, 256, 1);
#ifdef FIXED
  cudaMemcpy(&value, other, sizeof value, cudaMemcpyDeviceToHost);
#else
  cudaStreamSynchronize(cudaStreamPerThread);
#endif
  printf("%f\n", managed[3]); // expect: missing-wait // says: the host reads 'managed' while kernel 'fill' may still be writing it
}
