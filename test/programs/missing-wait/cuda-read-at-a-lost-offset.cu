// Where the host reads is lost, but the copy covers all of the array.
#include <cstdio>

int rowsInFile();

int main() {
  const int rows = rowsInFile();
  float *host, *device;
  cudaMallocHost(&host, rows * 64 * sizeof(float));
  cudaMalloc(&device, rows * 64 * sizeof(float));
  cudaMemset(device, 1, rows * 64 * sizeof(float));
  cudaMemcpyAsync(host, device, rows * 64 * sizeof(float), cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  std::printf("%f\n", host[rows * 32]); // expect: missing-wait
}
