// The table is lost for many devices, but the usual machine has one.
#include <cstdio>

struct Plan {
  cudaStream_t stream;
  int *onDevice, *onHost;
};

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  Plan plans[16];
  int count;
  cudaGetDeviceCount(&count);
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    cudaStreamCreate(&plans[i].stream);
    cudaMalloc(&plans[i].onDevice, 256);
    cudaMallocHost(&plans[i].onHost, 256);
  }
  for (int i = 0; i < count; ++i) {
    cudaSetDevice(i);
    fill<<<1, 64, 0, plans[i].stream>>>(plans[i].onDevice);
    cudaMemcpyAsync(plans[i].onHost, plans[i].onDevice, 256, cudaMemcpyDeviceToHost, plans[i].stream);
  }
  for (int i = 0; i < count; ++i) {
#ifdef FIXED
    cudaStreamSynchronize(plans[i].stream);
#endif
    printf("%d\n", plans[i].onHost[5]); // expect: missing-wait // says: the host reads 'onHost' while cudaMemcpyAsync may still be writing it
  }
}
