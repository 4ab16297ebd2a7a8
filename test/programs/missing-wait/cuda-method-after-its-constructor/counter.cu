// A library: no file calls these methods.
#include "counter.h"

Counter::Counter(int bins) : bins_(bins) {
  cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking);
  cudaMalloc(&device_, bins * sizeof(int));
  cudaMallocHost(&host_, bins * sizeof(int));
}
