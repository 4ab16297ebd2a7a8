// An aliasing shared_ptr keeps alive the transfer whose destructor waits.
// Repaired: the aliasing shared_ptr is dropped too, so the destructor waits.
#include "../cuda_setup.h"
#include <cstdio>
#include <memory>

struct Transfer {
  cudaStream_t s = newStream();
  int count = 64;
  ~Transfer() { cudaStreamSynchronize(s); }
};

int main() {
  int *d = zeros(64), *h = pinned(64);
  auto t = std::make_shared<Transfer>();
  std::shared_ptr<int> count(t, &t->count);
  download(h, d, *count, t->s);
  t.reset();
#ifdef FIXED
  count = nullptr;
#endif
  printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'h' while cudaMemcpyAsync may still be writing it
}
