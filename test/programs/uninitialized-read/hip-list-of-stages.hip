// The clearing stage goes to the back of the list, so the tally adds to memory that nothing wrote.
// Repaired: the clearing stage goes to the front of the list and runs before the tally.
#include <cstdio>
#include <functional>
#include <hip/hip_runtime.h>
#include <list>
__global__ void tally(unsigned *bins) {
  atomicAdd(&bins[threadIdx.x % 16], 1u); // expect: uninitialized-read // says: kernel 'tally' reads 'bins', which nothing has uploaded or written
}

int main() {
  unsigned *bins = nullptr, counts[16];
  hipMalloc(&bins, sizeof counts);
  std::list<std::function<void()>> stages;
  stages.emplace_back([=] { hipLaunchKernelGGL(tally, dim3(4), dim3(256), 0, 0, bins); });
  stages.emplace_back([&] { hipMemcpy(counts, bins, sizeof counts, hipMemcpyDeviceToHost); });
#ifdef FIXED
  stages.emplace_front([=] { hipMemset(bins, 0, 16 * sizeof(unsigned)); });
#else
  stages.emplace_back([=] { hipMemset(bins, 0, 16 * sizeof(unsigned)); });
#endif
  for (const auto &stage : stages) stage();
  for (unsigned c : counts) std::printf("%u\n", c);
  hipFree(bins);
}
