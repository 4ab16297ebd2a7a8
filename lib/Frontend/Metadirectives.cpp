#include "Metadirectives.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace hetcheck {
namespace {

Tokens restOfLine(Tokens tokens) {
  return tokens.first(llvm::find_if(tokens.subspan(1), std::mem_fn(&RawToken::startsLine)) -
                      tokens.begin());
}

/// The position of the first `end` that no bracket encloses, or else the number of tokens.
std::size_t findOutsideBrackets(Tokens tokens, std::string_view end) {
  int depth = 0;
  for (const auto &[position, token] : llvm::enumerate(tokens)) {
    if (depth == 0 && token.text == end) return position;
    depth +=
        int(token.text == "(" || token.text == "{") - int(token.text == ")" || token.text == "}");
  }
  return tokens.size();
}

bool namesGpu(const RawToken &token) {
  const llvm::StringRef name = llvm::StringRef(token.text).trim('"');
  return name == "gpu" || name == "nohost" || name.starts_with("nvptx") || name == "amdgcn" ||
         name.starts_with("sm_") || name.starts_with("gfx") || name.starts_with("spir");
}

} // namespace

Tokens variantForGpu(Tokens tokens) {
  for (Tokens rest = restOfLine(tokens); rest.size() > 2; rest = rest.subspan(1)) {
    if (rest[0].text != "when" || rest[1].text != "(") continue;
    const Tokens clause = rest.subspan(2, findOutsideBrackets(rest.subspan(2), ")"));
    const std::size_t colon = findOutsideBrackets(clause, ":");
    if (colon < clause.size() && clause[0].text.ends_with("device") &&
        llvm::any_of(clause.first(colon), namesGpu))
      return clause.subspan(colon + 1);
  }
  return {};
}

std::string withVariantsForGpu(const std::string &text) {
  std::string result = text;
  const auto blank = [&](const char *begin, const char *end) {
    std::replace_if(
        result.begin() + (begin - text.data()), result.begin() + (end - text.data()),
        [](char each) { return !llvm::StringRef("\\\r\n").contains(each); }, ' ');
  };
  const auto endOf = [](Tokens part) { return part.back().text.data() + part.back().text.size(); };
  const std::vector<RawToken> all = tokenize(text);
  for (Tokens tokens(all); tokens.size() > 2; tokens = tokens.subspan(1)) {
    if (tokens[0].text != "pragma" || tokens[1].text != "omp" || tokens[2].text != "metadirective")
      continue;
    const Tokens variant = variantForGpu(tokens);
    if (variant.empty()) continue;
    blank(tokens[2].text.data(), variant[0].text.data());
    blank(endOf(variant), endOf(restOfLine(tokens)));
  }
  return result;
}

} // namespace hetcheck
