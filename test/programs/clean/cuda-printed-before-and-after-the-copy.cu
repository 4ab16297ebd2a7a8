// A lesson shows that the host's array changes only with the copy.
#include <cstdio>
#include <cstdlib>

__global__ void fill(int *out) { out[threadIdx.x] = 7; }

int main() {
  int *host = (int *)calloc(64, sizeof(int)), *out;
  cudaMalloc(&out, 256);
  fill<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("before: %d\n", host[0]);
  cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost);
  std::printf("after: %d\n", host[0]);
}
