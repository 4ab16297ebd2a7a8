// The cross cast finds the waitable base.
#include "../cuda_setup.h"
#include <cstdio>
#include <memory>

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
