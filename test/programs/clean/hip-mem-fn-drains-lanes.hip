// for_each calls the member that waits.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <vector>
#include <functional>
#include <algorithm>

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

struct Lane {
  hipStream_t s = newStream();
  void poll() { (void)hipStreamQuery(s); }
  void drain() { hipStreamSynchronize(s); }
};

int main() {
  int *d = zeros(192), *h = pinned(192);
  std::vector<Lane> lanes(3);
  for (int i = 0; i < 3; ++i) download(h + 64 * i, d + 64 * i, 64, lanes[i].s);
  std::ranges::for_each(lanes, std::mem_fn(&Lane::drain));
  printf("%d\n", h[130]); // possible: missing-wait // says: if what may wait for it does not
  hipDeviceSynchronize();
}
