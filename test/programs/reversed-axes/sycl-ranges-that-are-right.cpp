// An image's range has x first, and so has a range that was made for a rect.
#include <sycl/sycl.hpp>

extern "C" {
int piEnqueueMemImageRead(void *, void *, int, const size_t *, const size_t *, size_t, size_t,
                          void *, unsigned, void *, void *);
int piEnqueueMemBufferReadRect(void *, void *, int, const size_t *, const size_t *, const size_t *,
                               size_t, size_t, size_t, size_t, void *, unsigned, void *, void *);
}

void readImage(void *queue, void *image, sycl::id<3> corner, sycl::range<3> box, void *out) {
  piEnqueueMemImageRead(queue, image, 1, &corner[0], &box[0], 0, 0, out, 0, nullptr, nullptr);
}

void readReversedCopy(void *queue, void *buffer, sycl::range<3> box, float *out) {
  sycl::range<3> region{box[2], box[1], box[0]};
  region[0] *= sizeof(float);
  const size_t zero[3] = {};
  piEnqueueMemBufferReadRect(queue, buffer, 1, zero, zero, &region[0], 0, 0, 0, 0, out, 0, nullptr,
                             nullptr);
}

void copyBytes(sycl::queue &queue, void *to, const void *from, sycl::range<3> bytes, size_t pitch) {
  queue.ext_oneapi_memcpy2d(to, pitch, from, pitch, bytes[0], bytes[1]);
}

void copyScalars(sycl::queue &queue, int *to, const int *from, size_t width, size_t height) {
  const sycl::range<2> size{width, height};
  queue.ext_oneapi_copy2d(from, size[0], to, size[0], size[0], size[1]);
}
