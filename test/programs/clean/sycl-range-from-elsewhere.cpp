// A range that was lost may be 1 along the axes that the kernel has no use for.
#include <sycl/sycl.hpp>

sycl::range<3> groupsFor(size_t count);
sycl::range<3> groupShape();

void twice(sycl::queue &queue, float *values, size_t count) {
  const sycl::range<3> shape = groupShape();
  queue.parallel_for(sycl::nd_range<3>(groupsFor(count) * shape, shape),
                     [=](sycl::nd_item<3> item) { // provedIf: get_group_range(0) == 1; get_group_range(1) == 1
                       const size_t i = item.get_global_id(2);
                       if (i < count) values[i] *= 2; // possible: overlapping-write
                     });
}
