// The join loop starts at 1, so the gathering kernel does not wait for the first of forty streams.
// Repaired: the gathering stream waits for an event of each of the forty streams.
#include <array>
#include <cuda_runtime.h>
constexpr int kRows = 40, kCols = 64;
__global__ void makeRow(float *row, int r) { row[threadIdx.x] = r * 0.25f + threadIdx.x; }
__global__ void columnSums(const float *m, float *sums) {
  float acc = 0;
  for (int r = 0; r < kRows; ++r) acc += m[r * kCols + threadIdx.x];
  sums[threadIdx.x] = acc;
}

int main() {
  float *m, *sums;
  cudaMalloc(&m, kRows * kCols * sizeof(float));
  cudaMalloc(&sums, kCols * sizeof(float));
  std::array<cudaStream_t, kRows> streams;
  std::array<cudaEvent_t, kRows> finished;
  for (auto &s : streams) cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  for (auto &e : finished) cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
  for (int r = 0; r < kRows; ++r) {
    makeRow<<<1, kCols, 0, streams[r]>>>(m + r * kCols, r);
    cudaEventRecord(finished[r], streams[r]);
  }
#ifdef FIXED
  for (int r = 0; r < kRows; ++r) cudaStreamWaitEvent(streams.back(), finished[r], 0);
#else
  for (int r = 1; r < kRows; ++r) cudaStreamWaitEvent(streams.back(), finished[r], 0);
#endif
  columnSums<<<1, kCols, 0, streams.back()>>>(m, sums); // expect: stream-race
  cudaDeviceSynchronize();
  cudaFree(m);
  cudaFree(sums);
}
