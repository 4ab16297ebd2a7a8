// The loop that downloads the chunks stops one short.
#include <stdio.h>
#include <vector>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  const int chunks = 4, chunk = 256, n = chunks * chunk;
  std::vector<float> result(n);
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  fill<<<chunks, chunk>>>(device, n, 1);
#ifdef FIXED
  for (int c = 0; c < chunks; ++c)
#else
  for (int c = 0; c < chunks - 1; ++c)
#endif
    cudaMemcpy(&result[c * chunk], device + c * chunk, chunk * sizeof(float), cudaMemcpyDeviceToHost);
  float sum = 0;
  for (float value : result) sum += value; // expect: missing-copy-back
  return sum < 0;
}
