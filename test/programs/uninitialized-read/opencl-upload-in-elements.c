#include "../opencl_setup.h"

int main(void) {
  static int values[64];
  cl_command_queue queue = open_queue(0);
  cl_mem data = new_buffer(sizeof values, NULL);
#ifdef FIXED
  const size_t size = sizeof values;
#else
  const size_t size = 64;
#endif
  clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, size, values, 0, NULL, NULL); // expect: uninitialized-read
  run(queue, doubling(), data, 64);
  return clFinish(queue);
}
