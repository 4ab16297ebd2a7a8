// Each step of a long loop waits for the one before, on an out-of-order queue.
#include "../opencl_setup.h"

int main(void) {
  int values[64] = {1};
  const size_t count = 64;
  cl_command_queue queue = open_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_kernel kernel = doubling();
  cl_mem data = new_buffer(sizeof values, values);
  clSetKernelArg(kernel, 0, sizeof data, &data);
  cl_event last = NULL;
  for (int step = 0; step < 500; ++step) {
    cl_event next;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, last ? 1 : 0, last ? &last : NULL,
                           &next);
    if (last) clReleaseEvent(last);
    last = next;
  }
  clEnqueueReadBuffer(queue, data, CL_TRUE, 0, sizeof values, values, 1, &last, NULL);
  return values[0];
}
