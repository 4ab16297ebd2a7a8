#include <cstdio>

struct Plan {
  int *onDevice, *onHost;
  cudaStream_t stream;
};
__global__ void count(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  Plan plans[16];
  int devices, sum = 0;
  cudaGetDeviceCount(&devices);
  for (int i = 0; i < devices; ++i) {
    cudaSetDevice(i);
    cudaStreamCreate(&plans[i].stream);
    cudaMalloc(&plans[i].onDevice, 256 * sizeof(int));
    cudaMallocHost(&plans[i].onHost, 256 * sizeof(int));
  }
  for (int i = 0; i < devices; ++i) {
    cudaSetDevice(i);
    count<<<1, 256, 0, plans[i].stream>>>(plans[i].onDevice);
#ifdef FIXED
    cudaMemcpyAsync(plans[i].onHost, plans[i].onDevice, 256 * sizeof(int), cudaMemcpyDeviceToHost,
                    plans[i].stream);
#endif
  }
  for (int i = 0; i < devices; ++i) {
    cudaStreamSynchronize(plans[i].stream);
    for (int k = 0; k < 256; ++k) sum += plans[i].onHost[k]; // expect: missing-copy-back
  }
  printf("%d\n", sum);
}
