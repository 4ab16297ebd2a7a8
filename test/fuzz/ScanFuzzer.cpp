#include "Frontend/RemovedKernels.h"
#include "hetcheck/Frontend/Scan.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  const std::string text(data, size);
  scanSource(text);
  for (const KernelInText &kernel : findKernels(text))
    if (text.compare(kernel.offset, kernel.name.size(), kernel.name) != 0) __builtin_trap();
  return 0;
}
