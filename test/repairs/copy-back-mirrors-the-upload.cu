#include <cstdio>
__global__ void twice(int *data) { data[threadIdx.x] *= 2; }
int main() {
  int host[64], *device;
  for (int i = 0; i < 64; ++i) host[i] = i;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, host, 64 * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, 64>>>(device);
  cudaDeviceSynchronize();
  cudaMemcpy(host, device, 64 * sizeof(int), cudaMemcpyDeviceToHost); //+
  std::printf("%d\n", host[5]);
}
