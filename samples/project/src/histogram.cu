#include "histogram.h"

Histogram::Histogram() {
  cudaMalloc(&device_, Bins * sizeof(unsigned));
  cudaMallocHost(&host_, Bins * sizeof(unsigned));
  cudaMemset(device_, 0, Bins * sizeof(unsigned));
}

Histogram::~Histogram() {
  cudaFreeHost(host_);
  cudaFree(device_);
}

void Histogram::fetch() {
  cudaMemcpyAsync(host_, device_, Bins * sizeof(unsigned), cudaMemcpyDeviceToHost);
}

void Histogram::wait() { cudaDeviceSynchronize(); }
