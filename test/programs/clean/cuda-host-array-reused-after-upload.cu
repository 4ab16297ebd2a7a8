// The host's array is filled again for a second upload, and later poisoned before a download.
#include <cstring>

__global__ void add(int *sums, const int *terms) { sums[threadIdx.x] += terms[threadIdx.x]; }

int main() {
  int host[64], *sums, *terms;
  cudaMalloc(&sums, sizeof host);
  cudaMalloc(&terms, sizeof host);
  for (int i = 0; i < 64; ++i) host[i] = i;
  cudaMemcpy(sums, host, sizeof host, cudaMemcpyHostToDevice);
  for (int i = 0; i < 64; ++i) host[i] = 2 * i;
  cudaMemcpy(terms, host, sizeof host, cudaMemcpyHostToDevice);
  std::memset(host, 0xff, sizeof host);
  add<<<1, 64>>>(sums, terms);
  cudaMemcpy(host, sums, sizeof host, cudaMemcpyDeviceToHost);
  return host[1] != 3;
}
