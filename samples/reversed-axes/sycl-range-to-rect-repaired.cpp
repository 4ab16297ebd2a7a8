// The last term of a range is the width of a rect copy.
#include <sycl/sycl.hpp>

void pack(sycl::queue &queue, const float *from, size_t pitch, float *to, sycl::range<2> window) {
  queue.ext_oneapi_copy2d(from, pitch, to, window[1], window[1], window[0]).wait();
}
