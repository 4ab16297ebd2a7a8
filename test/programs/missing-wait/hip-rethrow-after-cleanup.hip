// The handler that waits does not match the exception.
// Repaired: the matching handler waits and rethrows.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <stdexcept>

static int *zeros(int n) {
  int *p;
  hipMalloc(&p, n * sizeof(int));
  hipMemset(p, 0, n * sizeof(int));
  hipDeviceSynchronize();
  return p;
}

static int *pinned(int n) {
  int *p;
  hipHostMalloc(&p, n * sizeof(int));
  for (int i = 0; i < n; ++i) p[i] = i;
  return p;
}

static hipStream_t newStream() {
  hipStream_t s;
  hipStreamCreateWithFlags(&s, hipStreamNonBlocking);
  return s;
}

static void download(int *h, const int *d, int n, hipStream_t s) {
  hipMemcpyAsync(h, d, n * sizeof(int), hipMemcpyDeviceToHost, s);
}

static void check(int n) {
  if (n > 32) throw std::out_of_range("n");
}
static void step(int *h, int *d, hipStream_t s) {
  try {
    download(h, d, 64, s);
    check(64);
    hipStreamSynchronize(s);
#ifdef FIXED
  } catch (const std::logic_error &) {
#else
  } catch (const std::runtime_error &) {
#endif
    hipStreamSynchronize(s);
    throw;
  }
}

int main() {
  int *d = zeros(64), *h = pinned(64);
  try {
    step(h, d, newStream());
  } catch (...) {
    printf("partial\n");
  }
  printf("%d\n", h[0]); // expect: missing-wait
  hipDeviceSynchronize();
}
