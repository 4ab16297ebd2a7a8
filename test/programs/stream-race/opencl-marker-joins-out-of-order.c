// A marker does not hold back later commands.
// Repaired: a barrier holds back later commands in the out-of-order queue.
#define CL_TARGET_OPENCL_VERSION 300
#include <stdio.h>
#include <CL/cl.h>

int main() {
  cl_platform_id platform;
  cl_device_id dev;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &dev, NULL);
  cl_context c = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_queue_properties props[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  cl_command_queue q = clCreateCommandQueueWithProperties(c, dev, props, NULL);
  if (!q) return 1;
  int h[64] = {0}, seven = 7;
  cl_mem a = clCreateBuffer(c, CL_MEM_COPY_HOST_PTR, sizeof h, h, NULL);
  cl_mem b = clCreateBuffer(c, CL_MEM_READ_WRITE, sizeof h, NULL, NULL);
  clEnqueueFillBuffer(q, a, &seven, sizeof seven, 0, sizeof h, 0, NULL, NULL);
#ifdef FIXED
  clEnqueueBarrierWithWaitList(q, 0, NULL, NULL);
#else
  clEnqueueMarkerWithWaitList(q, 0, NULL, NULL);
#endif
  cl_event copied;
  clEnqueueCopyBuffer(q, a, b, 0, 0, sizeof h, 0, NULL, &copied); // expect: stream-race
  clEnqueueReadBuffer(q, b, CL_TRUE, 0, sizeof h, h, 1, &copied, NULL);
  printf("%d\n", h[0]);
  clFinish(q);
  return 0;
}
