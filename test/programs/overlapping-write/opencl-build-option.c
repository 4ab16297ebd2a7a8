// The stride comes from build options that are formatted at run time.
#include "../opencl_setup.h"

static const char *source = "kernel void pairs(global int *v) {\n" // kernel: proved
                            "  int i = get_global_id(0);\n"
                            "  for (int k = 0; k < COUNT; ++k)\n"
                            "    v[i * STRIDE + k] = i;\n" // expect: overlapping-write
                            "}\n";

int main(void) {
  char options[64];
#ifdef FIXED
  const int stride = 3;
#else
  const int stride = 2;
#endif
  snprintf(options, sizeof options, "-cl-mad-enable -D STRIDE=%d", stride);
  strcat(options, " -DCOUNT=3");
  cl_command_queue queue = open_queue(0);
  run(queue, compile(source, options, "pairs"), new_buffer(300 * sizeof(int), NULL), 100);
  return clFinish(queue);
}
