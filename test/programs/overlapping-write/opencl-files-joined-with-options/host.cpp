// Only the host's option makes the kernel race.
#include "../../opencl_setup.h"
#include <fstream>
#include <sstream>
#include <string>

static std::string readAll(const std::string &name) {
  std::ifstream file("kernels/" + name);
  std::stringstream text;
  text << file.rdbuf();
  return text.str();
}

int main() {
  cl_command_queue queue = open_queue(0);
  const std::string source = readAll("types.cl") + readAll("spread.cl");
#ifdef FIXED
  const char *options = "-DSHARE=1";
#else
  const char *options = "-DSHARE=2";
#endif
  run(queue, compile(source.c_str(), options, "spread"), new_buffer(1024, nullptr), 256);
  clFinish(queue);
}
