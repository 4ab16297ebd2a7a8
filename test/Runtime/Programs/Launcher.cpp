// `hetcheck run` for a build with a sanitizer. It also preloads the sanitizer's runtime, which must
// come before the C library in a program that was built without it.
#include "hetcheck/Driver/Run.h"

#include <cstdlib>
#include <string>

int main(int argc, char **argv) {
  if (argc < 2 || std::string(argv[1]) != "run") return 2;
  const char *others = std::getenv("LD_PRELOAD");
  setenv("LD_PRELOAD", (SANITIZER_RUNTIME ":" + std::string(others ? others : "")).c_str(), 1);
  return hetcheck::runUnderShim({argv + 2, argv + argc});
}
