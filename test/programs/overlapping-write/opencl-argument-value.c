// Several strings with lengths make one program, and a scalar argument decides the race.
#include "../opencl_setup.h"

int main(void) {
  cl_command_queue queue = open_queue(0);
  const char *parts[] = {"int at(int x, int y, int pitch) { return y * pitch + x; } cut off here",
                         "kernel void paint(global int *v, int pitch) {\n" // kernel: proved
                         "  int x = get_global_id(0), y = get_global_id(1);\n",
                         "  v[at(x, y, pitch)] = x;\n}"}; // expect: overlapping-write
  const size_t lengths[] = {57, 0, strlen(parts[2])};
  cl_program program = clCreateProgramWithSource(context, 3, parts, lengths, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "paint", NULL);
  cl_mem data = new_buffer(40 * 30 * sizeof(int), NULL);
#ifdef FIXED
  cl_int pitch = 40;
#else
  cl_int pitch = 32;
#endif
  clSetKernelArg(kernel, 0, sizeof data, &data);
  clSetKernelArg(kernel, 1, sizeof pitch, &pitch);
  pitch = 0;
  const size_t global[] = {40, 30};
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL);
  return clFinish(queue);
}
