// Sizes and pointers pass through members, virtual calls, smart pointers and std::function. Only
// the exact block size keeps the kernel free of overlaps.
#include <cuda_runtime.h>
#include <functional>
#include <memory>
#include <tuple>
#include <vector>
__global__ void rows_of_48(float *a) { a[blockIdx.x * 48 + threadIdx.x] = threadIdx.x; } // kernel: proved
struct Shape {
  virtual ~Shape() = default;
  virtual int width() const { return 100; }
};
struct Narrow : Shape {
  explicit Narrow(int half) : half_(half) {}
  int width() const override { return 2 * half_; }
  int half_;
};
int main() {
  std::vector<int> halves{7, 9};
  halves.push_back(24);
  const std::unique_ptr<Shape> shape = std::make_unique<Narrow>(halves.back());
  const auto [blocks, threads] = std::make_tuple(5, shape->width());
  float *raw;
  cudaMalloc(&raw, blocks * threads * sizeof(float));
  const std::shared_ptr<float> data(raw, [](float *p) { cudaFree(p); });
  const std::function<void(int, int)> start = [&](int b, int t) { rows_of_48<<<b, t>>>(data.get()); };
  start(blocks, threads);
}
