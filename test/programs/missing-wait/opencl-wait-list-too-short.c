// Two queues read a half each, and the host waits for one of the two events.
#include "../opencl_setup.h"

int main(void) {
  static int values[128];
  cl_command_queue queues[2] = {open_queue(0), open_queue(0)};
  cl_mem data = new_buffer(sizeof values, values);
  cl_event done[2];
  for (int half = 0; half < 2; ++half)
    clEnqueueReadBuffer(queues[half], data, CL_FALSE, half * 256, 256, values + half * 64, 0, NULL,
                        &done[half]);
#ifdef FIXED
  clWaitForEvents(2, done);
#else
  clWaitForEvents(1, done);
#endif
  const int first = values[0];
  return first + values[127]; // expect: missing-wait
}
