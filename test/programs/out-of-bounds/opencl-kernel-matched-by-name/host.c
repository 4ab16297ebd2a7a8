// The text comes from code that is not in sight.
#include "../../opencl_setup.h"

const char *unpack_resource(int id);

int main(void) {
  cl_command_queue queue = open_queue(0);
  cl_kernel kernel = compile(unpack_resource(7), "", "shift_all");
#ifdef FIXED
  run(queue, kernel, new_buffer(257 * sizeof(int), NULL), 256);
#else
  run(queue, kernel, new_buffer(256 * sizeof(int), NULL), 256);
#endif
  clFinish(queue);
  return 0;
}
