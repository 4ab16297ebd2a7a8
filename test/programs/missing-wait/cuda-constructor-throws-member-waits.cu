// A constructor that throws does not run its own destructor.
// Repaired: the finished member's destructor waits when the constructor throws.
#include <cuda_runtime.h>
#include <stdexcept>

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

struct Lane {
  cudaStream_t s = newStream();
#ifdef FIXED
  ~Lane() { cudaStreamSynchronize(s); }
#endif
};
struct Loader {
  Lane lane;
  Loader(int *h, int *d, int version) {
    download(h, d, 64, lane.s);
    if (version < 2) throw std::runtime_error("old");
  }
  ~Loader() { cudaStreamSynchronize(lane.s); }
};

int main() {
  int *d = zeros(64), *h = pinned(64);
  try {
    Loader l(h, d, 1);
  } catch (const std::exception &) {
    h[0] = -1; // expect: missing-wait // says: the host writes 'p' while cudaMemcpyAsync may still be writing it
  }
  cudaDeviceSynchronize();
}
