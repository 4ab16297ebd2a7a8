#include "shift.h"

#include "../../opencl_setup.h"

static const char *source = "kernel void shift_all(global int *values) {\n"
                            "  values[get_global_id(0) + 1] = 0;\n" // expect: out-of-bounds
                            "}\n";

void shift(int length, int items) {
  cl_command_queue queue = open_queue(0);
  run(queue, compile(source, "", "shift_all"), new_buffer(length * sizeof(int), NULL), items);
  clFinish(queue);
}
