// A range lists the rows first, and a rect copy wants the width first.
#include <sycl/sycl.hpp>

void pack(sycl::queue &queue, const float *from, size_t pitch, float *to, sycl::range<2> window) {
  queue.ext_oneapi_copy2d(from, pitch, to, window[0], window[0], window[1]).wait();
}
