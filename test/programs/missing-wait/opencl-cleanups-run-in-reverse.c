// Cleanups run in reverse order, so the host array is freed before the queue is finished.
// Repaired: the array is declared first, so the queue's cleanup finishes the read before the array
// is freed.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdlib.h>
#define AUTO(fn) __attribute__((cleanup(fn)))
static void drop_floats(float **p) { free(*p); } // expect: missing-wait
static void drop_queue(cl_command_queue *q) {
  clFinish(*q);
  clReleaseCommandQueue(*q);
}

static void probe_link(cl_context ctx, cl_device_id dev, cl_mem buf) {
#ifdef FIXED
  AUTO(drop_floats) float *sink = malloc(4096 * sizeof *sink);
#endif
  AUTO(drop_queue) cl_command_queue q = clCreateCommandQueueWithProperties(ctx, dev, NULL, NULL);
#ifndef FIXED
  AUTO(drop_floats) float *sink = malloc(4096 * sizeof *sink);
#endif
  const float one = 1.0f;
  clEnqueueFillBuffer(q, buf, &one, sizeof one, 0, 4096 * sizeof one, 0, NULL, NULL);
  clEnqueueReadBuffer(q, buf, CL_FALSE, 0, 4096 * sizeof *sink, sink, 0, NULL, NULL);
}

int main(void) {
  cl_platform_id platform;
  cl_device_id dev;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &dev, NULL);
  cl_context ctx = clCreateContext(NULL, 1, &dev, NULL, NULL, NULL);
  cl_mem buf = clCreateBuffer(ctx, CL_MEM_READ_WRITE, 4096 * sizeof(float), NULL, NULL);
  probe_link(ctx, dev, buf);
  clReleaseMemObject(buf);
  clReleaseContext(ctx);
  return 0;
}
