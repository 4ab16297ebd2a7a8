#include "../opencl_setup.h"

int main(void) {
  static int values[512];
  cl_command_queue first = open_queue(0), second = open_queue(0);
  cl_kernel kernel = doubling();
  cl_mem whole = new_buffer(sizeof values, values);
#ifdef FIXED
  const cl_buffer_region upper = {1024, 1024};
#else
  const cl_buffer_region upper = {512, 1024};
#endif
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &upper, NULL);
  const int zero = 0;
  run(second, kernel, part, 256);
  clEnqueueFillBuffer(first, whole, &zero, sizeof zero, 0, 1024, 0, NULL, NULL); // expect: stream-race
  return clFinish(first) | clFinish(second);
}
