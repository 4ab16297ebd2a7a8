// From OpenCL C 2.0 just the work-items that were asked for run, whatever the size of a group.
#include "../opencl_setup.h"

int main(void) {
  cl_command_queue queue = open_queue(0);
  cl_kernel number = compile("kernel void number(global int *v) { v[get_global_id(0)] = 1; }", // expect: out-of-bounds
                             "-cl-std=CL2.0", "number");
  cl_mem values = new_buffer(100 * sizeof(int), NULL);
#ifdef FIXED
  const size_t count = 100, group = 32;
#else
  const size_t count = 101, group = 32;
#endif
  clSetKernelArg(number, 0, sizeof values, &values);
  clEnqueueNDRangeKernel(queue, number, 1, NULL, &count, &group, 0, NULL, NULL);
  clFinish(queue);
}
