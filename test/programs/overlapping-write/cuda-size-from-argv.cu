// The fault holds for any size that the user may give.
#include <cstdlib>
#include <cuda_runtime.h>
__global__ void row_sums(const float *in, float *out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
#ifdef FIXED
  atomicAdd(&out[y], in[y * width + x]);
#else
  out[y] += in[y * width + x]; // expect: overlapping-write
#endif
}
int main(int, char **argv) {
  const int width = std::atoi(argv[1]), height = std::atoi(argv[2]);
  float *in, *out;
  cudaMalloc(&in, sizeof(float) * width * height);
  cudaMalloc(&out, sizeof(float) * height);
  cudaMemset(in, 0, sizeof(float) * width * height);
  cudaMemset(out, 0, sizeof(float) * height);
  row_sums<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(in, out, width, height);
}
