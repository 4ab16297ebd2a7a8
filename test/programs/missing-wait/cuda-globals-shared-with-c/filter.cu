#include "state.h"

__global__ void halve(float *values) { values[blockIdx.x * blockDim.x + threadIdx.x] /= 2; }

void openDevice() { cudaMallocManaged(&samples, sampleCount * sizeof(float)); }
void startFilter() { halve<<<sampleCount / 64, 64>>>(samples); }
void waitForFilter() { cudaDeviceSynchronize(); }
