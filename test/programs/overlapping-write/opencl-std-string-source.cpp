// The source is a std::string made of a raw literal and a line from a stream.
#include "../opencl_setup.h"

#include <sstream>
#include <string>

static std::string sourceFor(int shift) {
  std::ostringstream header;
  header << "#define SHIFT " << shift << std::endl;
  return header.str() + R"(
kernel void spread(global int *v) { // kernel: proved
  int i = get_global_id(0);
  v[i >> SHIFT] = i; // expect: overlapping-write
})";
}

int main() {
  cl_command_queue queue = open_queue(0);
#ifdef FIXED
  const std::string source = sourceFor(0);
#else
  const std::string source = sourceFor(1);
#endif
  const std::string options = std::string("-DUNUSED=") + std::to_string(4);
  run(queue, compile(source.c_str(), options.c_str(), "spread"), new_buffer(4096, nullptr), 1024);
  return clFinish(queue);
}
