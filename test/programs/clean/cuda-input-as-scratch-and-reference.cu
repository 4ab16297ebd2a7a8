// The kernel destroys its copy of the input; the host's copy gives the reference.
#include <stdio.h>

__global__ void reduce(int *data, int *sum) {
  for (int stride = 128; stride > 0; stride /= 2) {
    if (threadIdx.x < stride) data[threadIdx.x] += data[threadIdx.x + stride];
    __syncthreads();
  }
  if (threadIdx.x == 0) *sum = data[0];
}

int main() {
  int input[256], result, *data, *sum;
  for (int i = 0; i < 256; ++i) input[i] = i;
  cudaMalloc(&data, sizeof input);
  cudaMalloc(&sum, sizeof(int));
  cudaMemcpy(data, input, sizeof input, cudaMemcpyHostToDevice);
  reduce<<<1, 256>>>(data, sum);
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : input) result -= value;
  printf("%d\n", result);
}
