// tie assigned from tie copies one by one and aliases two levels.
// Repaired: the levels rotate through a tuple of values.
#include <hip/hip_runtime.h>
#include <tuple>

__global__ void smooth(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1; // expect: read-write-race
}

static int *zeros(int n) {
  int *p;
  hipMalloc(&p, n * sizeof(int));
  hipMemset(p, 0, n * sizeof(int));
  hipDeviceSynchronize();
  return p;
}

int main() {
  int *now = zeros(128), *next = zeros(128), *old = zeros(128);
  for (int step = 0; step < 4; ++step) {
    smooth<<<2, 64>>>(next, now, 128);
#ifdef FIXED
    std::tie(old, now, next) = std::make_tuple(now, next, old);
#else
    std::tie(old, now, next) = std::tie(now, next, old);
    std::tie(now, next) = std::tie(next, now);
#endif
  }
  hipDeviceSynchronize();
}
