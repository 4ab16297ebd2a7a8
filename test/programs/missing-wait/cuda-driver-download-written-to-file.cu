// The driver API's download is still running when its destination is written to a file.
#include <stdio.h>
#include <cuda.h>

void save(FILE *file, CUdeviceptr image, size_t bytes, CUstream stream) {
  void *pixels;
  cuMemAllocHost(&pixels, bytes);
  cuMemcpyDtoHAsync(pixels, image, bytes, stream);
#ifdef FIXED
  cuStreamSynchronize(stream);
#endif
  fwrite(pixels, 1, bytes, file); // expect: missing-wait // says: the host reads 'pixels' while cuMemcpyDtoHAsync may still be writing it
  cuMemFreeHost(pixels);
}
