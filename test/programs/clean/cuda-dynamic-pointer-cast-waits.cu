// The cross cast finds the waitable base.
#include <cuda_runtime.h>
#include <cstdio>
#include <memory>

static int *zeros(int n) {
  int *p;
  cudaMalloc(&p, n * sizeof(int));
  cudaMemset(p, 0, n * sizeof(int));
  cudaDeviceSynchronize();
  return p;
}

static int *pinned(int n) {
  int *p;
  cudaMallocHost(&p, n * sizeof(int));
  for (int i = 0; i < n; ++i) p[i] = i;
  return p;
}

static cudaStream_t newStream() {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  return s;
}

static void download(int *h, const int *d, int n, cudaStream_t s) {
  cudaMemcpyAsync(h, d, n * sizeof(int), cudaMemcpyDeviceToHost, s);
}

struct Op {
  virtual ~Op() = default;
};
struct Waitable {
  cudaStream_t s = newStream();
  virtual ~Waitable() = default;
};
struct Fetch : Op, Waitable {};
struct Store : Op, Waitable {};

int main() {
  int *d = zeros(64), *h = pinned(64);
  auto f = std::make_shared<Fetch>();
  download(h, d, 64, f->s);
  std::shared_ptr<Op> op = f;
  if (auto w = std::dynamic_pointer_cast<Waitable>(op)) cudaStreamSynchronize(w->s);
  printf("%d\n", h[0]);
  cudaDeviceSynchronize();
}
