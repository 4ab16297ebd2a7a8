// The reporting base is destroyed before the waiting base.
// Repaired: the waiting base is destroyed first, and the virtual base last.
#include "../cuda_setup.h"
#include <cstdio>
#include <memory>

struct Storage {
  int *h = pinned(64);
  virtual ~Storage() { cudaFreeHost(h); }
};
struct Report : virtual Storage {
#ifdef FIXED
  ~Report() { printf("%d\n", h[0]); }
#else
  ~Report() {
    printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'h' while cudaMemcpyAsync may still be writing it
  }
#endif
};
struct Drain : virtual Storage {
  cudaStream_t s = newStream();
  ~Drain() { cudaStreamSynchronize(s); }
};
#ifdef FIXED
struct Job : Report, Drain {
#else
struct Job : Drain, Report {
#endif
  explicit Job(int *d) { download(h, d, 64, s); }
};

int main() {
  std::unique_ptr<Storage> job = std::make_unique<Job>(zeros(64));
  job.reset();
}
