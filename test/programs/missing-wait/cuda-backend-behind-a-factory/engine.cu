// The class is private to this source, and is reached only through virtual calls.
#include "engine.h"

namespace {

__global__ void answer(int *out) { *out = 42; }

class GpuEngine : public Engine {
public:
  GpuEngine() {
    cudaStreamCreate(&stream_);
    cudaMalloc(&device_, sizeof(int));
    cudaMallocHost(&host_, sizeof(int));
  }
  void start() override {
    answer<<<1, 1, 0, stream_>>>(device_);
    cudaMemcpyAsync(host_, device_, sizeof(int), cudaMemcpyDeviceToHost, stream_);
  }
  void finish() override { cudaStreamSynchronize(stream_); }
  int result() const override { return *host_; }

private:
  cudaStream_t stream_;
  int *device_, *host_;
};

} // namespace

std::unique_ptr<Engine> makeEngine() { return std::make_unique<GpuEngine>(); }
