// The width is scaled to bytes, and the origin is not.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

void paste(cl_context context, cl_command_queue queue, const float *patch) {
  const size_t width = 64, height = 32, left = 8, top = 4;
  cl_mem image = clCreateBuffer(context, CL_MEM_READ_WRITE, width * height * sizeof(float), 0, 0);
  const size_t zero[3] = {0, 0, 0}, region[3] = {16 * sizeof(float), 8, 1};
#ifdef FIXED
  const size_t corner[3] = {left * sizeof(float), top, 0};
#else
  const size_t corner[3] = {left, top, 0};
#endif
  clEnqueueWriteBufferRect(queue, image, CL_TRUE, corner, zero, region, width * sizeof(float), 0, 0, // expect: rect-geometry
                           0, patch, 0, NULL, NULL);
}
