// An event orders the kernel after its upload.
#include <cstdio>

__global__ void halve(float *data) { data[threadIdx.x] /= 2; }

int main() {
  const int n = 256;
  float *device, *pinned;
  cudaMalloc(&device, n * sizeof(float));
  cudaMallocHost(&pinned, n * sizeof(float));
  for (int i = 0; i < n; ++i) pinned[i] = i;
  cudaStream_t transfer, compute;
  cudaStreamCreate(&transfer);
  cudaStreamCreate(&compute);

  cudaMemcpyAsync(device, pinned, n * sizeof(float), cudaMemcpyHostToDevice, transfer);
  cudaEvent_t uploaded;
  cudaEventCreate(&uploaded);
  cudaEventRecord(uploaded, transfer);
  cudaStreamWaitEvent(compute, uploaded);
  halve<<<1, n, 0, compute>>>(device);
  cudaMemcpy(pinned, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("%f\n", pinned[n - 1]);
}
