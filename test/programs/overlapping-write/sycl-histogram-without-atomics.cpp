// Every work-item adds to one of eight bins.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int *bins = sycl::malloc_shared<int>(8, q);
  q.fill(bins, 0, 8).wait();
  q.parallel_for(100, [=](size_t i) {
#ifdef FIXED
     sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> bin(bins[i % 8]);
     bin += 1;
#else
     bins[i % 8] += 1; // expect: overlapping-write|read-write-race
#endif
   }).wait();
  sycl::free(bins, q);
}
