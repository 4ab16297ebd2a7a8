// The numbers of streams and chunks are inputs, and every stream is awaited.
#include <stdio.h>
#include <stdlib.h>
#include <vector>

__global__ void scale(float *data, int n, float factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    data[i] *= factor;
}

int main(int, char **argv) {
  const int count = atoi(argv[1]), chunks = atoi(argv[2]), chunk = atoi(argv[3]);
  const size_t bytes = chunk * sizeof(float);
  float *host, *device;
  cudaMallocHost(&host, chunks * bytes);
  cudaMalloc(&device, count * bytes);
  std::vector<cudaStream_t> streams(count);
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  for (int c = 0; c < chunks; ++c) {
    float *slot = device + c % count * chunk;
    for (int i = 0; i < chunk; ++i) host[c * chunk + i] = i;
    cudaMemcpyAsync(slot, host + c * chunk, bytes, cudaMemcpyHostToDevice, streams[c % count]);
    scale<<<8, 64, 0, streams[c % count]>>>(slot, chunk, 2);
    cudaMemcpyAsync(host + c * chunk, slot, bytes, cudaMemcpyDeviceToHost, streams[c % count]);
  }
  for (cudaStream_t stream : streams) cudaStreamSynchronize(stream);
  for (int i = 0; i < chunks * chunk; ++i) printf("%f\n", host[i]);
}
