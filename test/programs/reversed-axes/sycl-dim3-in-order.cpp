// A port keeps both its grid and its block in CUDA's order.
#include <sycl/sycl.hpp>

struct Dim3 {
  size_t x, y, z;
};

static sycl::range<3> toRange(Dim3 sizes) {
#ifdef FIXED
  return {sizes.z, sizes.y, sizes.x};
#else
  return {sizes.x, sizes.y, sizes.z};
#endif
}

void twice(sycl::queue &queue, float *values, size_t count) {
  const Dim3 block{128, 1, 1}, grid{(count + 127) / 128, 1, 1};
  queue.parallel_for(sycl::nd_range<3>(toRange(grid) * toRange(block), toRange(block)), // expect: reversed-axes
                     [=](sycl::nd_item<3> item) {
                       const size_t i = item.get_global_id(2);
                       if (i < count) values[i] *= 2;
                     });
}
