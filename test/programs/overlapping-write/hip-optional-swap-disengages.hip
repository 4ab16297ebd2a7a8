// The override is swapped away and the small default pitch is used.
// Repaired: the override is swapped in before value_or.
#include <hip/hip_runtime.h>
#include <optional>

__global__ void rows(int *p, int pitch) {
  p[blockIdx.x * pitch + threadIdx.x] = blockIdx.x; // expect: overlapping-write
}

static int *zeros(int n) {
  int *p;
  hipMalloc(&p, n * sizeof(int));
  hipMemset(p, 0, n * sizeof(int));
  hipDeviceSynchronize();
  return p;
}

int main() {
  std::optional<int> active, requested;
  requested.emplace(64);
  active.swap(requested);
  int *d = zeros(256);
#ifdef FIXED
  rows<<<4, 64>>>(d, active.value_or(16));
#else
  rows<<<4, 64>>>(d, requested.value_or(16));
#endif
  hipDeviceSynchronize();
  hipFree(d);
}
