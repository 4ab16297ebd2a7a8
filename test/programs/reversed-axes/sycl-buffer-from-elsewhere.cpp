// Nothing is known of the buffer but that the launch has its extents exchanged.
#include <sycl/sycl.hpp>

void clear(sycl::queue &queue, sycl::buffer<float, 2> &image) {
  const sycl::range<2> shape = image.get_range();
#ifdef FIXED
  const sycl::range<2> items{shape[0], shape[1]};
#else
  const sycl::range<2> items{shape[1], shape[0]};
#endif
  queue.submit([&](sycl::handler &group) {
    sycl::accessor pixels{image, group, sycl::write_only};
    group.parallel_for(items, [=](sycl::id<2> at) { pixels[at] = 0; }); // expect: reversed-axes
  });
}
