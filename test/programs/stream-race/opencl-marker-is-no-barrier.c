#include "../opencl_setup.h"

int main(void) {
  static int values[64];
  cl_command_queue queue = open_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem data = new_buffer(sizeof values, NULL);
  clEnqueueWriteBuffer(queue, data, CL_FALSE, 0, sizeof values, values, 0, NULL, NULL); // expect: stream-race
#ifdef FIXED
  clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
#else
  clEnqueueMarkerWithWaitList(queue, 0, NULL, NULL);
#endif
  cl_mem copy = new_buffer(sizeof values, NULL);
  clEnqueueCopyBuffer(queue, data, copy, 0, 0, sizeof values, 0, NULL, NULL);
  return clFinish(queue);
}
