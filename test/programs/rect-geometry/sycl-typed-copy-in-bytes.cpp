// ext_oneapi_copy2d counts elements.
#include <sycl/sycl.hpp>

void pack(sycl::queue &queue, const double *from, size_t stride, double *to, size_t w, size_t h) {
#ifdef FIXED
  const size_t unit = 1;
#else
  const size_t unit = sizeof(double);
#endif
  queue.ext_oneapi_copy2d(from, stride * unit, to, w * unit, w * unit, h).wait(); // expect: rect-geometry
}
