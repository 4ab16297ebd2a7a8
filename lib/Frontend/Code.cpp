// Tells an edit to comments from one to code.
#include "Tokens.h"
#include "hetcheck/Frontend/Inputs.h"

#include <llvm/ADT/StringRef.h>

namespace hetcheck {

Code codeOf(const std::string &text) {
  Code code;
  std::string kept;
  unsigned line = 1;
  const llvm::StringRef all = text;
  std::size_t done = 0;
  for (const RawToken &token : tokenize(text)) {
    const auto start = static_cast<std::size_t>(token.text.data() - text.data());
    line += static_cast<unsigned>(all.slice(done, start).count('\n'));
    done = start;
    if (code.lines.empty() || code.lines.back() != line) {
      code.lines.push_back(line);
      kept += token.startsLine ? "\n" : "\\\n";
    }
    const std::size_t column = start - (all.take_front(start).rfind('\n') + 1);
    kept.append(reinterpret_cast<const char *>(&column), sizeof column).append(token.text);
  }
  code.stamp = stampOfText(kept);
  return code;
}

} // namespace hetcheck
