#include "counter.h"

int Counter::total() {
  cudaMemcpyAsync(host_, device_, bins_ * sizeof(int), cudaMemcpyDeviceToHost, stream_);
#ifdef FIXED
  cudaStreamSynchronize(stream_);
#endif
  return host_[0]; // expect: missing-wait
}
