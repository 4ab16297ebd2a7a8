// The pitch is scaled to bytes, and the narrower width is not.
#include <sycl/sycl.hpp>

int main() {
  const size_t rows = 10, columns = 24, stride = 32;
  sycl::queue queue;
  float *table = sycl::malloc_device<float>(rows * stride, queue);
#ifdef FIXED
  queue.ext_oneapi_memset2d(table, stride * sizeof(float), 0, columns * 4, rows).wait();
#else
  queue.ext_oneapi_memset2d(table, stride * sizeof(float), 0, columns, rows).wait(); // expect: rect-geometry // says: the pitch is scaled to bytes
#endif
}
