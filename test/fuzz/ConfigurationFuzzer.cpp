#include "Driver/Configuration.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  if (const auto configuration = llvm::expectedToOptional(Configuration::parse({data, size})))
    configuration->excludesPath("src/a/b.cu");
  return 0;
}
