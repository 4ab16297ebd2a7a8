// A copy within one buffer has one pitch. Its sub-buffers are objects of their own.
#include "../opencl_setup.h"

int main(void) {
  cl_command_queue queue = open_queue(0);
  static char bytes[8192];
  cl_mem whole = new_buffer(sizeof bytes, bytes);
  const size_t zero[3] = {0, 0, 0}, region[3] = {16, 4, 1};
#ifdef FIXED
  const cl_buffer_region low = {0, 4096}, high = {4096, 4096};
  cl_mem from = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &low, NULL);
  cl_mem to = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &high, NULL);
  const size_t *origin = zero;
#else
  cl_mem from = whole, to = whole;
  const size_t origin[3] = {0, 256, 0};
#endif
  clEnqueueCopyBufferRect(queue, from, to, zero, origin, region, 64, 0, 16, 0, 0, NULL, NULL); // expect: rect-geometry
  clFinish(queue);
}
