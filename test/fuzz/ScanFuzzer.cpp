#include "Frontend/Condition.h"
#include "hetcheck/Frontend/Scan.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  const std::string text(data, size);
  scanSource(text);
  evaluateCondition(tokenize(text),
                    [](std::string_view name) { return std::optional<std::int64_t>(name.size()); });
  return 0;
}
