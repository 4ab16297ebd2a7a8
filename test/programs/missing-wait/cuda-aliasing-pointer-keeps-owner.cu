// An aliasing shared_ptr keeps alive the transfer whose destructor waits.
// Repaired: the aliasing shared_ptr is dropped too, so the destructor waits.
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
  printf("%d\n", h[0]); // expect: missing-wait // says: the host reads 'p' while cudaMemcpyAsync may still be writing it
}
