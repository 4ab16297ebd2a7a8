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
  clEnqueueWriteBuffer(queue, data, CL_TRUE, 0, size, values, 0, NULL, NULL);
  const char *source = "kernel void next(global int *v) { v[get_global_id(0)] += 1; }"; // expect: uninitialized-read
  run(queue, compile(source, NULL, "next"), data, 64);
  clEnqueueReadBuffer(queue, data, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
  return values[63];
}
