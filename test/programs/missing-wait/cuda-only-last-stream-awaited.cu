// Waiting for the last stream is not waiting for all.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  const int streams = 4, chunk = 512;
  float *host, *device;
  cudaMallocHost(&host, streams * chunk * sizeof(float));
  cudaMalloc(&device, streams * chunk * sizeof(float));
  cudaStream_t stream[streams];
  for (int s = 0; s < streams; ++s) {
    cudaStreamCreate(&stream[s]);
    fill<<<2, 256, 0, stream[s]>>>(device + s * chunk, chunk, s);
    cudaMemcpyAsync(host + s * chunk, device + s * chunk, chunk * sizeof(float),
                    cudaMemcpyDeviceToHost, stream[s]);
  }
  cudaStreamSynchronize(stream[streams - 1]);
  printf("%f\n", host[streams * chunk - 1]);
#ifdef FIXED
  for (cudaStream_t each : stream) cudaStreamSynchronize(each);
#endif
  float sum = 0;
  for (int i = 0; i < streams * chunk; ++i) sum += host[i]; // expect: missing-wait
  return sum < 0;
}
