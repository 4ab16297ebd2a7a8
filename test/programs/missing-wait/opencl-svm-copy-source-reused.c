// The host refills the source of a non-blocking SVM copy.
// Repaired: each SVM copy blocks, so its source may be refilled.
#define CL_TARGET_OPENCL_VERSION 220
#include <CL/cl.h>
#include <string.h>
#define LINE 512

int main(void) {
  static unsigned char line[LINE];
  cl_platform_id plat;
  cl_device_id dev;
  clGetPlatformIDs(1, &plat, NULL);
  clGetDeviceIDs(plat, CL_DEVICE_TYPE_GPU, 1, &dev, NULL);
  cl_context ctx = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_command_queue q = clCreateCommandQueueWithProperties(ctx, dev, NULL, NULL);
  unsigned char *image = clSVMAlloc(ctx, CL_MEM_READ_WRITE, 6 * LINE, 0);
  if (!image) return 1;
  for (int y = 0; y < 6; y++) {
    memset(line, 40 * y, sizeof line); // expect: missing-wait
#ifdef FIXED
    clEnqueueSVMMemcpy(q, CL_TRUE, image + y * LINE, line, LINE, 0, NULL, NULL);
#else
    clEnqueueSVMMemcpy(q, CL_FALSE, image + y * LINE, line, LINE, 0, NULL, NULL);
#endif
  }
  void *doomed[] = {image};
  clEnqueueSVMFree(q, 1, doomed, NULL, NULL, 0, NULL, NULL);
  clFinish(q);
  clReleaseCommandQueue(q);
  clReleaseContext(ctx);
  return 0;
}
