// The event is recorded before the download, so waiting for it does not wait for the download.
#include <cstdio>

__global__ void squares(int *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  const int n = 256;
  int *device, *pinned;
  cudaMalloc(&device, n * sizeof(int));
  cudaMallocHost(&pinned, n * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaEvent_t ready;
  cudaEventCreate(&ready);

  squares<<<1, n, 0, stream>>>(device);
  cudaEventRecord(ready, stream);
  cudaMemcpyAsync(pinned, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaEventSynchronize(ready);
  std::printf("%d\n", pinned[n - 1]);
}
