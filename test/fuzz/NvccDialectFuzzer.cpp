#include "Frontend/NvccDialect.h"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  const std::string text(data, size);
  if (std::ranges::count(hetcheck::translateNvccDialect(text), '\n') !=
      std::ranges::count(text, '\n'))
    __builtin_trap();
  return 0;
}
