#include "../opencl_setup.h"

int main(void) {
  static int values[64] = {1, 2, 3};
  cl_command_queue queue = open_queue(0);
  cl_mem data = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, NULL);
  run(queue, doubling(), data, 64);
#ifdef FIXED
  clEnqueueMapBuffer(queue, data, CL_TRUE, CL_MAP_READ, 0, sizeof values, 0, NULL, NULL, NULL);
#else
  clFinish(queue);
#endif
  printf("%d\n", values[1]); // expect: missing-copy-back // says: the host reads 'values', but what kernel 'twice' wrote was not copied back to it
  return 0;
}
