// A constructor that throws does not run its own destructor.
// Repaired: the finished member's destructor waits when the constructor throws.
#include "../cuda_setup.h"
#include <stdexcept>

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
    h[0] = -1; // expect: missing-wait // says: the host writes 'h' while cudaMemcpyAsync may still be writing it
  }
  cudaDeviceSynchronize();
}
