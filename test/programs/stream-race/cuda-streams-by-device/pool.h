#include <cuda_runtime.h>

constexpr int Devices = 2;
void openDevices();
cudaStream_t streamOf(int device, int lane);
float *bufferOf(int device);
