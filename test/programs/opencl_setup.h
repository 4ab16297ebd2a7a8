// What the OpenCL host programs have in common.
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;

static cl_command_queue open_queue(cl_command_queue_properties flags) {
  cl_int status = CL_SUCCESS;
  if (!context) {
    cl_platform_id platform;
    status |= clGetPlatformIDs(1, &platform, NULL);
    status |= clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  }
  if (status != CL_SUCCESS) exit(2);
  const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags, 0};
  return clCreateCommandQueueWithProperties(context, device, properties, NULL);
}

static cl_kernel compile(const char *source, const char *options, const char *name) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) exit(2);
  return clCreateKernel(program, name, NULL);
}

static cl_mem new_buffer(size_t size, void *contents) {
  return clCreateBuffer(context, contents ? CL_MEM_COPY_HOST_PTR : 0, size, contents, NULL);
}

static void run(cl_command_queue queue, cl_kernel kernel, cl_mem data, size_t count) {
  clSetKernelArg(kernel, 0, sizeof data, &data);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
}

static cl_kernel doubling(void) {
  return compile("kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }", NULL, "twice");
}
