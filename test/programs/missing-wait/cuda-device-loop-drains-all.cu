// The second loop synchronises the restored device each time.
// Repaired: the guard selects each device for its wait and restores the old one.
#include "../cuda_setup.h"
#include <cstdio>

struct OnDevice {
  int old;
  explicit OnDevice(int d) {
    cudaGetDevice(&old);
    cudaSetDevice(d);
  }
  ~OnDevice() { cudaSetDevice(old); }
};

int main() {
  int n = 0;
  cudaGetDeviceCount(&n);
  if (n < 2) return 0;
  if (n > 4) n = 4;
  int *h = pinned(256);
  for (int g = 0; g < n; ++g) {
    OnDevice on(g);
    int *d = zeros(64);
    download(h + 64 * g, d, 64, newStream());
  }
  for (int g = 0; g < n; ++g) {
#ifdef FIXED
    OnDevice on(g);
#endif
    cudaDeviceSynchronize();
  }
  printf("%d\n", h[64]); // expect: missing-wait // says: the host reads 'h' while cudaMemcpyAsync may still be writing it
}
