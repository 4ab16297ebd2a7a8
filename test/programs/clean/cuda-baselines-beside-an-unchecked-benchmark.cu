// No result is fetched. The host's zeros are an input, and its spare array is set before it is read.
#include <cstdlib>
#include <utility>

__global__ void shift(float *out, const float *bias) { out[threadIdx.x] = bias[threadIdx.x] + 1; }

int main() {
  float *bias = (float *)calloc(1024, sizeof(float)), *copy, *out;
  cudaMalloc(&copy, 4096);
  cudaMalloc(&out, 4096);
  cudaMemcpy(copy, bias, 4096, cudaMemcpyHostToDevice);
  shift<<<1, 1024>>>(out, copy);
  float *from = (float *)malloc(4096), *to = (float *)malloc(4096), *sums = (float *)malloc(4096);
  for (int i = 0; i < 1024; ++i) from[i] = bias[i] + 1;
  for (int step = 0; step < 100; ++step) {
    for (int i = 0; i < 1024; ++i) to[i] = 2 * from[i];
    std::swap(from, to);
  }
  for (int i = 0; i < 1024; ++i) sums[i] = from[i] + (i > 0 ? sums[i - 1] : 0);
  return sums[1023] < 0;
}
