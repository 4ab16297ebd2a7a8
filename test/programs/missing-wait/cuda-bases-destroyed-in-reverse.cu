// The reporting base is destroyed before the waiting base.
// Repaired: the waiting base is destroyed first, and the virtual base last.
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

struct Storage {
  int *h = pinned(64);
  virtual ~Storage() { cudaFreeHost(h); }
};
struct Report : virtual Storage {
#ifdef FIXED
  ~Report() { printf("%d\n", h[0]); }
#else
  ~Report() {
    printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'p' while cudaMemcpyAsync may still be writing it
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
