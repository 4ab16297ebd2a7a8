// The read has the kernel's event in its wait list.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static const char *source = "kernel void count(global int *out) {\n"
                            "  out[get_global_id(0)] = get_global_id(0);\n"
                            "}\n";

void count(cl_context context, cl_device_id device, int *result, size_t n) {
  cl_command_queue queue =
      clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "count", NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, n * sizeof(int), NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  cl_event counted;
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, &counted);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, n * sizeof(int), result, 1, &counted, NULL);
  clFinish(queue);
}
