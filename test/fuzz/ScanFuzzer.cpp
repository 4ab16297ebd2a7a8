#include "Frontend/Condition.h"
#include "hetcheck/Frontend/Literals.h"
#include "hetcheck/Frontend/Scan.h"
#include "hetcheck/Frontend/Templates.h"
#include "hetcheck/Frontend/Unread.h"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size) {
  using namespace hetcheck;
  const std::string text(data, size);
  scanSource(text);
  evaluateCondition(tokenize(text),
                    [](std::string_view name) { return std::optional<std::int64_t>(name.size()); });
  readHost(text);
  findUnreadKernels(text);
  findFortranKernels(text, size % 2 == 0);
  if (unwrapRawStrings(text).value_or(text).size() != size) __builtin_trap();
  const std::string header = expandTemplate(
      text,
      [](std::string_view name) {
        return name.size() % 2 == 0 ? std::optional("a\nb") : std::nullopt;
      },
      true);
  if (std::ranges::count(header, '\n') != std::ranges::count(text, '\n')) __builtin_trap();
  return 0;
}
