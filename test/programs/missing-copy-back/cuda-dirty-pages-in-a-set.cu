// Page 2 is changed on the device but never put in the dirty set, so the flush leaves it stale.
// Repaired: every changed page is put in the dirty set and downloaded by the flush.
#include <cstdio>
#include <cuda_runtime.h>
#include <set>
#include <vector>
constexpr int PAGE = 128, PAGES = 4;
__global__ void bump(int *page) { page[threadIdx.x] += 10; }

int main() {
  std::vector<int> host(PAGE * PAGES, 1);
  int *dev;
  cudaMalloc(&dev, host.size() * sizeof(int));
  cudaMemcpy(dev, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
  std::set<int> dirty;
  bump<<<1, PAGE>>>(dev);
  dirty.insert(0);
  bump<<<1, PAGE>>>(dev + 2 * PAGE);
#ifdef FIXED
  dirty.insert(2);
#else
  dirty.insert(0);
#endif
  for (int p : dirty)
    cudaMemcpy(&host[p * PAGE], dev + p * PAGE, PAGE * sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("page 0: %d\n", host[0]);
  std::printf("page 2: %d\n", host[2 * PAGE]); // expect: missing-copy-back
  cudaFree(dev);
}
