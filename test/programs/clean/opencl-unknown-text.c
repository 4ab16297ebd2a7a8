// Nothing is guessed of a source that is read from a file, or of one whose options are not known.
#include "../opencl_setup.h"

char *read_text(const char *path);

int main(int argc, char **argv) {
  int result[64];
  cl_command_queue queue = open_queue(0);
  cl_mem data = new_buffer(sizeof result, NULL);
  run(queue, compile(read_text(argv[1]), NULL, "fill"), data, 64);
  run(queue, doubling(), data, 64);
  const char *tuned = "#ifndef STEP\n#define STEP 0\n#endif\n"
                      "kernel void add(global int *v) { v[get_global_id(0) * STEP] += 1; }"; // kernel: not-analysed
  run(queue, compile(tuned, argv[2], "add"), data, 64);
  clEnqueueReadBuffer(queue, data, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL);
  return result[argc];
}
