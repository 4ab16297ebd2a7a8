// A 2D region has a depth of 1.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_int readPlane(cl_command_queue queue, cl_mem buffer, size_t row, size_t rows, void *out) {
  const size_t zero[3] = {0, 0, 0};
#ifdef FIXED
  const size_t region[3] = {row, rows, 1};
#else
  const size_t region[3] = {row, rows};
#endif
  return clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero, zero, region, row, 0, row, 0, out, 0, // expect: rect-geometry
                                 NULL, NULL);
}
