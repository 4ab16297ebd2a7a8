#include "../opencl_setup.h"

int main(void) {
  cl_command_queue queue = open_queue(0);
  cl_kernel kernel = doubling();
  const size_t count = 256;
  const int one = 1;
  int *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, count * sizeof(int), 0);
  clEnqueueSVMMemFill(queue, shared, &one, sizeof one, count * sizeof(int), 0, NULL, NULL);
  clSetKernelArgSVMPointer(kernel, 0, shared);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
#ifdef FIXED
  clFinish(queue);
#endif
  clSVMFree(context, shared); // expect: missing-wait
  return 0;
}
