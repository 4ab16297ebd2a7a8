// The weak cache hands out the scratch that is still the input.
// Repaired: a scratch that is still owned is not handed out again.
#include "../cuda_setup.h"
#include <memory>

__global__ void smooth(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1; // expect: read-write-race
}

struct Buffer {
  int *p = zeros(128);
  ~Buffer() {
    cudaDeviceSynchronize();
    cudaFree(p);
  }
};
static std::weak_ptr<Buffer> last;
static std::shared_ptr<Buffer> scratch(bool share) {
  if (auto p = last.lock(); p && share) return p;
  auto p = std::make_shared<Buffer>();
  last = p;
  return p;
}

int main() {
  auto in = scratch(true);
#ifdef FIXED
  last.reset();
#endif
  auto out = scratch(true);
  smooth<<<2, 64>>>(out->p, in->p, 128);
}
