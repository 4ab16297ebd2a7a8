// The driver packs slices whose height is left at 0, so the host's volume must hold them all.
#include <cuda.h>

#include <cstdlib>

int main() {
  constexpr size_t Width = 64, Rows = 4, Slices = 3;
  CUdeviceptr volume;
  cuMemAlloc(&volume, Width * Rows * Slices);

  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
#ifdef FIXED
  copy.srcHost = calloc(Width * Rows, Slices);
#else
  copy.srcHost = calloc(Width, Rows);
#endif
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = volume;
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = Width;
  copy.Height = Rows;
  copy.Depth = Slices;
  cuMemcpy3D(&copy); // expect: rect-geometry
}
