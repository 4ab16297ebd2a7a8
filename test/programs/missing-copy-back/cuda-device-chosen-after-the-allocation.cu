// Choosing a device writes to none of the host's arrays.
#include "../cuda_module.h"

void addVectors(CUfunction add, int n, int device) {
  float *sums = (float *)malloc(n * sizeof(float));
  cudaSetDevice(device);
  const CUdeviceptr out = launchOnNewArray(add, n);
#ifdef FIXED
  cuMemcpyDtoH(sums, out, n * sizeof(float));
#endif
  printf("%f\n", sums[0]); // expect: missing-copy-back // says: which nothing has written
}
