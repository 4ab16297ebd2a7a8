// A kernel in concatenated literals, with local memory and sizes from the host.
#include "../opencl_setup.h"

const char *source = "__kernel void mirror(__global int *v, __local int *tile) {\n" // kernel: proved
                     "  int me = get_local_id(0); /* \"quoted\"\t\x41\101 */\n"
                     "  tile[me] = v[get_global_id(0)];\n"
#ifdef FIXED
                     "  barrier(CLK_LOCAL_MEM_FENCE);\n"
#endif
                     "  v[get_global_id(0)] = tile[get_local_size(0) - 1 - me];\n" // expect: read-write-race
                     "}\n";

void announce(void);

int main(void) {
  static int values[512];
  cl_command_queue queue = open_queue(0);
  announce();
  cl_kernel kernel = compile(source, "", "mirror");
  cl_mem data = new_buffer(sizeof values, values);
  size_t global = 512, local = 64;
  clSetKernelArg(kernel, 0, sizeof data, &data);
  clSetKernelArg(kernel, 1, local * sizeof(int), NULL);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  return clFinish(queue);
}
