// pop_back destroys, and so waits for, only the last job, and the first job's result is read.
// Repaired: every job is popped, and its destructor waits, before any result is read.
#include <cstdio>
#include <cuda_runtime.h>
#include <memory>
#include <vector>
__global__ void ramp(float *out, float slope) { out[threadIdx.x] = slope * threadIdx.x; }

struct Job {
  virtual ~Job() = default;
};
class RampJob final : public Job {
  cudaStream_t stream_{};
public:
  RampJob(float *out, float slope) {
    cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking);
    ramp<<<1, 128, 0, stream_>>>(out, slope);
  }
  ~RampJob() override {
    cudaStreamSynchronize(stream_);
    cudaStreamDestroy(stream_);
  }
};

int main() {
  float *out;
  cudaHostAlloc(&out, 256 * sizeof(float), cudaHostAllocMapped);
  std::vector<std::unique_ptr<Job>> jobs;
  jobs.push_back(std::make_unique<RampJob>(out, 1.f));
  jobs.push_back(std::make_unique<RampJob>(out + 128, 2.f));
#ifdef FIXED
  while (!jobs.empty()) jobs.pop_back();
#else
  if (!jobs.empty()) jobs.pop_back();
#endif
  std::printf("%f\n", out[130]);
  std::printf("%f\n", out[2]); // expect: missing-wait
  jobs.clear();
  cudaFreeHost(out);
}
