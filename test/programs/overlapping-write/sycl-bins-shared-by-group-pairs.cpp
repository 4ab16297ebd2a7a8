// Two work-groups share each total, but the atomic_ref has work-group scope.
// Repaired: each work-group has its own total, so work-group scope is enough.
#include <iostream>
#include <sycl/sycl.hpp>
template <typename T>
using group_atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                                      sycl::access::address_space::global_space>;

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  int *totals = sycl::malloc_shared<int>(8, q);
  q.fill(totals, 0, 8);
  q.parallel_for(sycl::nd_range<1>{512, 64}, [=](sycl::nd_item<1> it) {
#ifdef FIXED
    const size_t bin = it.get_global_id(0) / 64;
#else
    const size_t bin = it.get_global_id(0) / 128;
#endif
    group_atomic<int>{totals[bin]} += static_cast<int>(it.get_local_id(0)); // expect: overlapping-write
  });
  q.wait();
  int sum = 0;
  for (int b = 0; b < 8; ++b) sum += totals[b];
  std::cout << sum << '\n';
  sycl::free(totals, q);
}
