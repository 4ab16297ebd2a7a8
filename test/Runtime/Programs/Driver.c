// CUDA driver calls on host memory. They are checked whether or not the driver then accepts them.
#include <cuda.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
  CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                        .srcHost = malloc(240),
                        .srcXInBytes = 4,
                        .srcY = 1,
                        .srcPitch = 20,
                        .srcHeight = 4,
                        .dstMemoryType = CU_MEMORYTYPE_HOST,
                        .dstHost = malloc(48),
                        .dstPitch = 8,
                        .dstHeight = 3,
                        .WidthInBytes = 8,
                        .Height = 3,
                        .Depth = 2};
  printf("3D: %d\n", cuMemcpy3D(&copy));
  printf("fill: %d\n", cuMemsetD2D16Async(0x10000, 64, 0, 10, 6, NULL));
  printf("null: %d\n", cuMemcpy2D(NULL));
  copy.srcHeight = 3;
  printf("height of the region: %d\n", cuMemcpy3DAsync(&copy, NULL));
  free((void *)copy.srcHost);
  free(copy.dstHost);
  return 0;
}
