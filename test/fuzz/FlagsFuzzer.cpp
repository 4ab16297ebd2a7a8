#include "hetcheck/Frontend/Flags.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  std::vector<std::string> words = splitWords({data, size});
  // Option files must not lead to the files of this machine.
  for (std::string &word : words) std::erase(word, '/');
  Flags().add(std::move(words), "/nonexistent/build");
  return 0;
}
