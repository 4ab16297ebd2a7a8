// A finding in a kernel that a macro turns into a string lies on the statement's own line.
#include "../opencl_setup.h"

#define QUOTE(...) #__VA_ARGS__
#define SOURCE(...) QUOTE(__VA_ARGS__)
#ifdef FIXED
#define REACH 0
#else
#define REACH 1
#endif

static const char source[] = SOURCE(
    kernel void smooth(global int *v) { // kernel: proved
      size_t i = get_global_id(0) + REACH;
      int next = v[i + REACH]; // expect: read-write-race
      v[i] = next / 2;
    });

int main(void) {
  static int values[258];
  cl_command_queue queue = open_queue(0);
  run(queue, compile(source, NULL, "smooth"), new_buffer(sizeof values, values), 256);
  return clFinish(queue);
}
