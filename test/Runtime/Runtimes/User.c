// A library that is linked with one runtime. Each function returns what the runtime returned.
#include "Api.h"

/// Keeps a call from being a tail call.
static int kept(int status) {
  volatile int copy = status;
  return copy;
}

int tail(void) { return FREE(NULL); }

#ifdef FILL
int call(void) {
  char rows[2][4];
  return kept(FILL(rows, 4, 0, 4, 2));
}

int nested(void) { return kept(FREE_HOST(NULL)); }
#else
int call(void) {
  const size_t origin[3] = {0, 0, 0};
  const size_t region[3] = {10, 6, 1};
  void *image = clCreateImage2D(NULL, 0, NULL, 10, 6, 0, NULL, NULL);
  return kept(clEnqueueFillImage(NULL, image, NULL, origin, region, 0, NULL, NULL));
}
#endif

#ifdef API_hip
int driver(void) {
  // Zeros describe an empty copy in every version's layout.
  static const size_t copy[64];
  return kept(hipDrvMemcpy3D(copy));
}
#endif
