#include "pool.h"

__global__ void bump(float *values) { values[threadIdx.x] += 1; }

int main() {
  openDevices();
  for (int device = 0; device < Devices; ++device) {
    cudaSetDevice(device);
    cudaMemsetAsync(bufferOf(device), 0, 256 * sizeof(float), streamOf(device, 0));
#ifdef FIXED
    bump<<<1, 256, 0, streamOf(device, 0)>>>(bufferOf(device));
#else
    bump<<<1, 256, 0, streamOf(device, 1)>>>(bufferOf(device)); // expect: stream-race
#endif
  }
}
