// The staging buffer is refilled before emplace destroys the previous upload, whose destructor
// waits.
// Repaired: the optional is reset, which waits for the previous upload, before the staging buffer
// is refilled.
#include <cuda_runtime.h>
#include <optional>
constexpr int kFrame = 1024, kFrames = 4;

class Upload {
public:
  Upload(short *dst, const short *src, cudaStream_t s) {
    cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
    cudaMemcpyAsync(dst, src, kFrame * sizeof(short), cudaMemcpyHostToDevice, s);
    cudaEventRecord(done, s);
  }
  Upload(const Upload &) = delete;
  ~Upload() { cudaEventSynchronize(done); cudaEventDestroy(done); }
private:
  cudaEvent_t done;
};

int main() {
  short *staging, *track;
  cudaMallocHost(&staging, kFrame * sizeof(short));
  cudaMalloc(&track, kFrames * kFrame * sizeof(short));
  cudaStream_t s;
  cudaStreamCreate(&s);
  std::optional<Upload> pending;
  for (int f = 0; f < kFrames; ++f) {
#ifdef FIXED
    pending.reset();
#endif
    for (int i = 0; i < kFrame; ++i) staging[i] = short(f * i); // expect: missing-wait
    pending.emplace(track + f * kFrame, staging, s);
  }
  pending = std::nullopt;
  cudaStreamDestroy(s);
  cudaFreeHost(staging);
  cudaFree(track);
}
