#pragma once
#include <cuda_runtime.h>

class Counter {
public:
  explicit Counter(int bins);
  int total();

private:
  int bins_;
  int *device_, *host_;
  cudaStream_t stream_;
};
