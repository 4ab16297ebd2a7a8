// The rows of a pitched download are read after waiting for another stream.
#include <hip/hip_runtime.h>
#include <stdio.h>

int main() {
  const size_t width = 100, height = 20;
  int *host, *device;
  size_t pitch;
  hipHostMalloc(&host, width * height * sizeof(int));
  hipMallocPitch((void **)&device, &pitch, width * sizeof(int), height);
  hipStream_t first, second;
  hipStreamCreate(&first);
  hipStreamCreate(&second);
  hipMemset2DAsync(device, pitch, 1, width * sizeof(int), height, first);
  hipMemcpy2DAsync(host, width * sizeof(int), device, pitch, width * sizeof(int), height,
                   hipMemcpyDeviceToHost, first);
#ifdef FIXED
  hipStreamSynchronize(first);
#else
  hipStreamSynchronize(second);
#endif
  printf("%d\n", host[width * height - 1]); // expect: missing-wait
}
