// The subscripts of a ranged accessor count from its offset.
#include <sycl/sycl.hpp>

int main() {
  const size_t first = 16, count = 32;
  sycl::queue queue;
  sycl::buffer<int, 1> values{sycl::range<1>{64}};
  queue.submit([&](sycl::handler &group) {
    sycl::accessor part{values, group, sycl::range<1>{count}, sycl::id<1>{first}, sycl::write_only};
    group.parallel_for(sycl::range<1>{count}, [=](sycl::id<1> i) { part[i] = 1; });
  });
}
