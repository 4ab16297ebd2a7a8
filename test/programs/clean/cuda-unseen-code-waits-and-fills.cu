// Functions of other files may fill device memory and wait for streams.
#include <stdio.h>

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

void load(float *device, int n);
void finish(cudaStream_t stream);

int main() {
  float *host, *device;
  cudaMallocHost(&host, 256 * sizeof(float));
  cudaMalloc(&device, 256 * sizeof(float));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  load(device, 256);
  scale<<<1, 256, 0, stream>>>(device, 256, 2);
  cudaMemcpyAsync(host, device, 256 * sizeof(float), cudaMemcpyDeviceToHost, stream);
  finish(stream);
  printf("%f\n", host[0]); // possible: missing-wait // says: if what may wait for it does not
}
