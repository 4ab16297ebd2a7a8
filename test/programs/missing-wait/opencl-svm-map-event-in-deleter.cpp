// release drops the event without running the deleter that waits.
// Repaired: reset runs the deleter, which waits for the map.
#define CL_TARGET_OPENCL_VERSION 300
#include <cstdio>
#include <memory>
#include <CL/cl.h>

struct Await {
  void operator()(cl_event e) const {
    clWaitForEvents(1, &e);
    clReleaseEvent(e);
  }
};

int main() {
  cl_platform_id platform;
  cl_device_id dev;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &dev, NULL);
  cl_context c = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_command_queue q = clCreateCommandQueueWithProperties(c, dev, nullptr, nullptr);
  int *p = (int *)clSVMAlloc(c, CL_MEM_READ_WRITE, 256, 0);
  if (!p) return 1;
  int seven = 7;
  clEnqueueSVMMemFill(q, p, &seven, sizeof seven, 256, 0, nullptr, nullptr);
  cl_event e;
  clEnqueueSVMMap(q, CL_FALSE, CL_MAP_READ, p, 256, 0, nullptr, &e);
  std::unique_ptr<_cl_event, Await> mapped(e);
#ifdef FIXED
  mapped.reset();
#else
  mapped.release();
#endif
  printf("%d\n", p[0]); // expect: missing-wait
  clEnqueueSVMUnmap(q, p, 0, nullptr, nullptr);
  clFinish(q);
  clSVMFree(c, p);
}
