// Whatever a pragma holds, it is refused with a reason or becomes code that cannot swallow or cut
// short the statements around it. The input is the pragma's tokens, between spaces.
#include "Frontend/StreamPragma.h"

#include <llvm/ADT/StringExtras.h>

#include <cstdlib>

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  std::vector<std::string_view> tokens;
  for (const llvm::StringRef word : llvm::split(llvm::toStringRef({data, size}), ' '))
    if (!word.empty()) tokens.push_back(word);
  auto code = hetcheck::translatePragma(tokens);
  if (!code) {
    require(!llvm::toString(code.takeError()).empty());
    return 0;
  }
  std::string open;
  for (const auto &[original, text] : *code) {
    require(!text.empty() && text != "{" && text != "}");
    if (original) require(*original < tokens.size() && tokens[*original] == text && text != ";");
    if (text == "(" || text == "[") open += text;
    if (text != ")" && text != "]") continue;
    require(open.ends_with(text == ")" ? '(' : '['));
    open.pop_back();
  }
  require(open.empty());
  return 0;
}
