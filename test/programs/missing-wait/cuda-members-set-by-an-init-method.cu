// The only memory that `staging_` is ever given is pinned, so the upload reads it later.
#include <cstring>

struct Uploader {
  void init(int bytes) {
    cudaMallocHost(&staging_, bytes);
    cudaStreamCreate(&stream_);
  }
  void send(char *to, const char *first, const char *second) {
    std::memcpy(staging_, first, 64);
    cudaMemcpyAsync(to, staging_, 64, cudaMemcpyHostToDevice, stream_);
#ifdef FIXED
    cudaStreamSynchronize(stream_);
#endif
    std::memcpy(staging_, second, 64); // expect: missing-wait
    cudaMemcpyAsync(to + 64, staging_, 64, cudaMemcpyHostToDevice, stream_);
  }
  char *staging_ = nullptr;
  cudaStream_t stream_ = nullptr;
};
