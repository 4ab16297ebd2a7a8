// The second upload replaces the first kernel's result, so no kernel makes use of that.
#include <cstdio>

__global__ void twice(int *data) { data[threadIdx.x] *= 2; }
__global__ void doubled(int *data) { data[threadIdx.x] += data[threadIdx.x]; }

int main() {
  int in[64], out[64] = {}, *data;
  for (int i = 0; i < 64; ++i) in[i] = i;
  cudaMalloc(&data, sizeof in);
  cudaMemcpy(data, in, sizeof in, cudaMemcpyHostToDevice);
  twice<<<1, 64>>>(data);
#ifdef FIXED
  cudaMemcpy(out, data, sizeof in, cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < 64; ++i) printf("%d\n", out[i]); // expect: missing-copy-back
  cudaMemcpy(data, in, sizeof in, cudaMemcpyHostToDevice);
  doubled<<<1, 64>>>(data);
  cudaMemcpy(out, data, sizeof in, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; ++i) printf("%d\n", out[i]);
}
