// The ticket is moved to a longer-lived owner before it is reset.
// Repaired: move assignment waits for the ticket that it replaces.
#include "../cuda_setup.h"
#include <cstdio>
#include <utility>

struct Ticket {
  cudaStream_t s = nullptr;
  Ticket() = default;
  explicit Ticket(cudaStream_t x) : s(x) {}
  Ticket(Ticket &&o) noexcept : s(std::exchange(o.s, nullptr)) {}
  Ticket &operator=(Ticket &&o) noexcept {
    Ticket old(std::move(o));
    std::swap(s, old.s);
    return *this;
  }
  ~Ticket() {
    if (s) cudaStreamSynchronize(s);
  }
};

int main() {
  int *d = zeros(64), *h = pinned(64);
  Ticket t(newStream()), kept;
  download(h, d, 64, t.s);
#ifndef FIXED
  kept = std::move(t);
#endif
  t = Ticket();
  printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'h' while cudaMemcpyAsync may still be writing it
}
