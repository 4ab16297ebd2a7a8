#include "RemovedKernels.h"

#include "Tokens.h"

#include <span>

namespace hetcheck {
namespace {

/// The name of the function that `tokens` go on to define: the last word before a parenthesis,
/// attributes aside. Null for a mere declaration.
const RawToken *definedName(std::span<const RawToken> tokens) {
  const RawToken *name = nullptr;
  const RawToken *lastWord = nullptr;
  int depth = 0;
  for (const RawToken &token : tokens) {
    if (token.text == ";" || token.text == "#") return nullptr;
    if (token.text == "{" && depth == 0) return name;
    if (token.text == "(" && depth++ == 0 && lastWord && !lastWord->text.starts_with("__"))
      name = lastWord;
    if (token.text == ")") --depth;
    if (token.isWord && depth == 0) lastWord = &token;
  }
  return nullptr;
}

} // namespace

std::vector<KernelInText> findKernels(const std::string &text) {
  const std::vector<RawToken> all = tokenize(text);
  std::vector<KernelInText> kernels;
  if (all.size() > 3 && all[1].text == "if" && all[2].text == "0" && all[3].startsLine)
    return kernels;
  bool inDirective = false;
  for (std::span tokens(all); tokens.size() > 2; tokens = tokens.subspan(1)) {
    const std::string_view word = tokens[0].text;
    if (tokens[0].startsLine) inDirective = word == "#";
    if (inDirective) continue;
    const RawToken *name = nullptr;
    if (word == "__global__" || word == "__kernel" ||
        (word == "kernel" && tokens[1].text == "void"))
      name = definedName(tokens.subspan(1));
    else if (word == "." && (tokens[1].text == "parallel_for" || tokens[1].text == "single_task"))
      name = &tokens[1];
    if (name)
      kernels.push_back({std::string(name->text), std::size_t(name->text.data() - text.data())});
  }
  return kernels;
}

} // namespace hetcheck
