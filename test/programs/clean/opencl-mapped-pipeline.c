// Batches go through a mapping, two queues and an event, and one write waits behind a user event.
#include "../opencl_setup.h"

int main(int argc, char **argv) {
  const size_t count = argc > 1 ? atoi(argv[1]) : 256, size = count * sizeof(int);
  cl_command_queue copies = open_queue(0), kernels = open_queue(0);
  cl_kernel kernel = doubling();
  cl_mem data = new_buffer(size, NULL);
  int *result = malloc(size), total = 0;
  clSetKernelArg(kernel, 0, sizeof data, &data);
  for (int batch = 0; batch < 100; ++batch) {
    cl_event sent, computed;
    int *view = clEnqueueMapBuffer(copies, data, CL_TRUE, CL_MAP_WRITE, 0, size, 0, NULL, NULL, NULL);
    for (size_t i = 0; i < count; ++i) view[i] = batch;
    clEnqueueUnmapMemObject(copies, data, view, 0, NULL, &sent);
    clFlush(copies);
    clEnqueueNDRangeKernel(kernels, kernel, 1, NULL, &count, NULL, 1, &sent, &computed);
    clFlush(kernels);
    clEnqueueReadBuffer(copies, data, CL_TRUE, 0, size, result, 1, &computed, NULL);
    total += result[0];
  }
  cl_event ready = clCreateUserEvent(context, NULL);
  clEnqueueWriteBuffer(copies, data, CL_FALSE, 0, size, result, 1, &ready, NULL);
  result[0] = total;
  clSetUserEventStatus(ready, CL_COMPLETE);
  clFinish(copies);
  free(result);
  return 0;
}
