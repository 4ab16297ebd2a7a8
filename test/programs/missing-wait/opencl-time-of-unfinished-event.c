// A command's times can be read only once it is complete.
#include "../opencl_setup.h"

int main(void) {
  int values[64] = {1};
  cl_command_queue queue = open_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_mem data = new_buffer(sizeof values, values);
  cl_kernel kernel = doubling();
  const size_t count = 64;
  cl_event done;
  clSetKernelArg(kernel, 0, sizeof data, &data);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, &done);
#ifdef FIXED
  clWaitForEvents(1, &done);
#endif
  const cl_profiling_info question = CL_PROFILING_COMMAND_END;
  cl_ulong end = 0;
  clGetEventProfilingInfo(done, question, sizeof end, &end, NULL); // expect: missing-wait
  clFinish(queue);
  return end == 0;
}
