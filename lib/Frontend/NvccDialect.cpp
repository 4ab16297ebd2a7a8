#include "NvccDialect.h"

#include "Tokens.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <span>

namespace hetcheck {
namespace {

/// Spares nearly all headers the lexer.
bool mayNeedTranslation(llvm::StringRef text) {
  return llvm::any_of(std::array{"<<<", "<< <", "< <<", "< < <", "\"C\"_"},
                      [&](const char *sign) { return text.contains(sign); }) ||
         (text.contains("asm") && (text.contains(") \"") || text.contains(")\"")));
}

/// How many of the first tokens make up three `bracket`s on one line; 0 if they do not.
std::size_t chevronsAt(Tokens tokens, char bracket) {
  std::size_t count = 0;
  for (const auto [index, token] : llvm::enumerate(tokens)) {
    if (token.text.find_first_not_of(bracket) != std::string_view::npos ||
        (index > 0 && token.startsLine))
      break;
    count += token.text.size();
    if (count >= 3) return count == 3 ? index + 1 : 0;
  }
  return 0;
}

int depthChange(const RawToken &token) {
  if (token.text.size() != 1) return 0;
  return int(llvm::StringRef("([{").contains(token.text[0])) -
         int(llvm::StringRef(")]}").contains(token.text[0]));
}

class Translator {
public:
  explicit Translator(const std::string &text) : text_(text) {}

  std::string run() {
    const std::vector<RawToken> all = tokenize(text_);
    for (std::size_t index = 1; index < all.size(); ++index) {
      const std::string_view word = all[index - 1].text;
      const Tokens rest = Tokens(all).subspan(index);
      if (const std::size_t length = chevronsAt(rest, '<'); length > 0 && word != "operator")
        translateLaunch(rest.first(length), rest.subspan(length));
      else if (word == "asm" || word == "__asm" || word == "__asm__")
        translateAssembly(rest);
      else if (word == "extern" && rest[0].text.starts_with("\"C\"_"))
        replace(rest[0].text.substr(3, 0), " ");
    }
    return result_ + text_.substr(copied_);
  }

private:
  void translateLaunch(Tokens opening, Tokens rest) {
    std::vector<std::string_view> lists;
    int depth = 0;
    for (std::size_t index = 0; index < rest.size() && depth >= 0 && rest[index].text != ";";
         ++index) {
      const std::size_t length = depth == 0 ? chevronsAt(rest.subspan(index), '>') : 0;
      if (length > 0 && index + length < rest.size() && rest[index + length].text == "(") {
        join(opening, "<<<");
        for (const std::string_view brace : lists) replace(brace, "dim3{");
        return join(rest.subspan(index, length), ">>>");
      }
      if (depth == 0 && rest[index].text == "{" && (index == 0 || rest[index - 1].text == ","))
        lists.push_back(rest[index].text);
      depth += depthChange(rest[index]);
    }
  }

  void translateAssembly(Tokens rest) {
    int depth = 0;
    for (std::size_t index = 0; index + 2 < rest.size() && rest[index].text != ";"; ++index) {
      depth += depthChange(rest[index]);
      if (rest[index].text != ")") continue;
      if (depth <= 0) return;
      if (depth == 1 && rest[index + 1].text.starts_with('"') && rest[index + 2].text == "(")
        replace(rest[index].text, "),");
    }
  }

  void join(Tokens parts, std::string whole) {
    const std::string_view old(parts.front().text.begin(), parts.back().text.end());
    whole.resize(old.size(), ' ');
    replace(old, whole);
  }

  /// `old` points into the text. It is left alone if an earlier replacement has passed it.
  void replace(std::string_view old, std::string_view spelling) {
    const auto begin = static_cast<std::size_t>(old.data() - text_.data());
    if (begin < copied_) return;
    result_.append(text_, copied_, begin - copied_).append(spelling);
    copied_ = begin + old.size();
  }

  const std::string &text_;
  std::string result_;
  /// How much of the text the result stands for.
  std::size_t copied_ = 0;
};

} // namespace

std::string translateNvccDialect(std::string text) {
  return mayNeedTranslation(text) ? Translator(text).run() : std::move(text);
}

} // namespace hetcheck
