// The ticket is moved to a longer-lived owner before it is reset.
// Repaired: move assignment waits for the ticket that it replaces.
#include <cuda_runtime.h>
#include <cstdio>
#include <utility>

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
  printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'p' while cudaMemcpyAsync may still be writing it
}
