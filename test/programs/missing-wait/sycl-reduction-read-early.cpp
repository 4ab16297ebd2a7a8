// The host reads a reduction's shared variable after waiting for another queue.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue compute, other;
  int *sum = sycl::malloc_shared<int>(1, compute);
  *sum = 0;
  compute.parallel_for(sycl::range<1>(100), sycl::reduction(sum, sycl::plus<int>()),
                       [=](sycl::id<1> i, auto &part) { part += int(i[0]); });
#ifdef FIXED
  compute.wait();
#else
  other.wait();
#endif
  return *sum; // expect: missing-wait
}
