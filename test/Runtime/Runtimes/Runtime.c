// A runtime whose entry points all return its NUMBER, so that a caller can tell which it reached.
#include "Api.h"

int FREE(void *memory) { return NUMBER; }

#ifdef FILL
/// A tail call through the library's own import of a hooked name.
int FREE_HOST(void *memory) { return FREE(memory); }
int FILL(void *memory, size_t pitch, int value, size_t width, size_t rows) { return NUMBER; }
#endif

#ifdef API_hip
int hipRuntimeGetVersion(int *version) { return NUMBER; }
int hipDrvMemcpy3D(const void *copy) { return NUMBER; }
#endif

#ifdef API_opencl
static char image;

void *clCreateImage2D(void *context, size_t flags, const void *format, size_t width, size_t rows,
                      size_t pitch, void *host, int *error) {
  return &image;
}

/// Its pixels have NUMBER bytes, and it knows no other runtime's image.
int clGetImageInfo(void *asked, unsigned fact, size_t room, size_t *value, size_t *size) {
  if (asked == &image) *value = NUMBER;
  return asked != &image;
}

int clEnqueueFillImage(void *queue, void *filled, const void *colour, const size_t *origin,
                       const size_t *region, unsigned events, const void *waits, void *event) {
  return NUMBER;
}
#endif
