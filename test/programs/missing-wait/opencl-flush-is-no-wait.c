#include "../opencl_setup.h"

int main(void) {
  int values[64] = {1};
  cl_command_queue queue = open_queue(0);
  cl_mem data = new_buffer(sizeof values, values);
  run(queue, doubling(), data, 64);
  clEnqueueReadBuffer(queue, data, CL_FALSE, 0, sizeof values, values, 0, NULL, NULL);
#ifdef FIXED
  clFinish(queue);
#else
  clFlush(queue);
#endif
  printf("%d\n", values[0]); // expect: missing-wait
  return clFinish(queue);
}
