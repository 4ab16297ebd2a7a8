// cuMemsetD2D32 counts 32-bit values.
#include <cuda.h>

void clear(CUdeviceptr plane, size_t pitch, size_t width, size_t height) {
#ifdef FIXED
  cuMemsetD2D32(plane, pitch, 0, width, height);
#else
  cuMemsetD2D32(plane, pitch, 0, width * sizeof(float), height); // expect: rect-geometry // says: the width is in bytes but must count elements
#endif
}
