#include "../opencl_setup.h"

int main(void) {
  static int values[64];
  cl_command_queue queue = open_queue(0);
  cl_mem data = new_buffer(sizeof values, values);
  run(queue, doubling(), data, 64);
  cl_event mapped;
  int *view = clEnqueueMapBuffer(queue, data, CL_FALSE, CL_MAP_READ, 0, 256, 0, NULL, &mapped, NULL);
  clFlush(queue);
  cl_int status;
#ifdef FIXED
  do
#endif
    clGetEventInfo(mapped, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
#ifdef FIXED
  while (status != CL_COMPLETE);
#endif
  printf("%d\n", view[3]); // expect: missing-wait
  clEnqueueUnmapMemObject(queue, data, view, 0, NULL, NULL);
  return clFinish(queue);
}
