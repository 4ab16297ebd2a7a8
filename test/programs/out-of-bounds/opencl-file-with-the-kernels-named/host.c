// Two files have the first kernel, and only one of them has the second as well.
#include "../../opencl_setup.h"

const char *unpack_resource(int id);

int main(void) {
  cl_command_queue queue = open_queue(0);
  const char *text = unpack_resource(7);
#ifdef FIXED
  cl_mem pairs = new_buffer(512 * sizeof(int), NULL);
#else
  cl_mem pairs = new_buffer(256 * sizeof(int), NULL);
#endif
  run(queue, compile(text, "", "mark_first"), pairs, 256);
  run(queue, compile(text, "", "clear_head"), pairs, 1);
  clFinish(queue);
  return 0;
}
