// The size of a pixel comes from a switch, whose default looks it up. The pitch is left out.
#include <cuda.h>

enum Format : int { Grey8, Grey16, Rgba8 };

void download(CUarray image, void *out, Format format, const size_t *customSizes, size_t width, size_t height, size_t depth) {
  size_t pixel;
  switch (format) {
  case Grey8: pixel = 1; break;
  case Grey16: pixel = 2; break;
  case Rgba8: pixel = 4; break;
  default: pixel = customSizes[format];
  }
  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.srcArray = image;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = out;
  copy.dstY = 2;
#ifdef FIXED
  copy.dstPitch = pixel * width;
  copy.dstHeight = height + 2;
#endif
  copy.WidthInBytes = pixel * width;
  copy.Height = height;
  copy.Depth = depth;
  cuMemcpy3D(&copy); // expect: rect-geometry
}
