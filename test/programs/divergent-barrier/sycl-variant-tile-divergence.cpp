// The count is not a multiple of the group, so some items leave before the barrier.
// Repaired: the count is a multiple of the group, so whole groups leave together.
#include <variant>
#include <utility>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int *d = sycl::malloc_device<int>(128, q);
  std::variant<int, std::pair<int, int>> shape = 96;
#ifdef FIXED
  shape = std::pair<int, int>(2, 32);
#else
  shape = std::pair<int, int>(3, 32);
#endif
  int n = 0;
  if (auto *p = std::get_if<1>(&shape))
    n = p->first * p->second;
  else
    n = std::get<0>(shape);
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int> tile(64, h);
    h.parallel_for(sycl::nd_range<1>(128, 64), [=](sycl::nd_item<1> it) { // unproved: what the host chose was not followed // kernel: inconclusive
      int g = it.get_global_id(0), l = it.get_local_id(0);
      if (g >= n) return;
      tile[l] = g;
      sycl::group_barrier(it.get_group()); // possible: divergent-barrier
      d[g] = tile[l ^ 1];
    });
  });
  q.wait();
  sycl::free(d, q);
}
