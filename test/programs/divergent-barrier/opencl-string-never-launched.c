// A source that another file builds and launches is still checked.
#include <CL/cl.h>

cl_program build_elsewhere(cl_context context, const char *source);

cl_program load(cl_context context) {
  return build_elsewhere(context, "kernel void halves(global int *v) {\n" // kernel: proved
                                  "  if (get_local_id(0) < 4) {\n"
#ifndef FIXED
                                  "    barrier(CLK_GLOBAL_MEM_FENCE);\n" // expect: divergent-barrier
#endif
                                  "    v[get_global_id(0)] = 1;\n"
                                  "  }\n"
                                  "}\n");
}
