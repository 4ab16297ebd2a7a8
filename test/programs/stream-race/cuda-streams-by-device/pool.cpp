#include "pool.h"

static cudaStream_t streams[Devices][2];
static float *buffers[Devices];

void openDevices() {
  for (int device = 0; device < Devices; ++device) {
    cudaSetDevice(device);
    cudaMalloc((void **)&buffers[device], 256 * sizeof(float));
    for (cudaStream_t &stream : streams[device])
      cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  }
}
cudaStream_t streamOf(int device, int lane) { return streams[device][lane]; }
float *bufferOf(int device) { return buffers[device]; }
