#include "hetcheck/Frontend/Templates.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

/// Each mention of a variable copies its value. Past this many bytes in all, values are unknown.
constexpr std::size_t growthLimit = std::size_t{1} << 22;

bool isNameByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

class Expander {
public:
  Expander(BuildVariables variables, bool expandsBraces)
      : variables_(variables), expandsBraces_(expandsBraces) {}

  std::string expandLine(StringRef line) {
    StringRef rest = line.ltrim(" \t");
    if (!rest.consume_front("#")) return substitute(line);
    const StringRef directive = takeName(rest);
    const std::string operands = substitute(rest);
    rest = operands;
    const StringRef name = takeName(rest);
    if (name.empty() ||
        !llvm::is_contained({"cmakedefine", "cmakedefine01", "mesondefine"}, directive))
      return substitute(line);

    const std::optional<std::string> value = valueOf(name);
    const auto define = [&](StringRef body) {
      return fmt::format("#define {}{}", name.str(), body.str());
    };
    if (directive == "cmakedefine01")
      return define(!value ? " " + name.str() : isFalseInCMake(*value) ? " 0" : " 1");
    if (directive == "cmakedefine" && value && !isFalseInCMake(*value)) return define(rest);
    if (directive == "mesondefine" && value && *value != "false")
      return define(*value == "true" ? "" : " " + *value);
    // The rest of the line may open a comment that ends on a later one.
    return rest.contains("/*") ? rest.substr(rest.find("/*")).str() : "";
  }

private:
  static StringRef takeName(StringRef &text) {
    text = text.ltrim(" \t");
    const StringRef name = text.take_while(isNameByte);
    text = text.drop_front(name.size());
    return name;
  }

  std::optional<std::string> valueOf(StringRef name) {
    if (growth_ > growthLimit) return std::nullopt;
    std::optional<std::string> value = variables_(name);
    if (!value) return std::nullopt;
    growth_ += value->size();
    std::ranges::replace_if(*value, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    return value;
  }

  std::string substitute(StringRef text) {
    std::string result;
    while (!text.empty()) {
      StringRef rest = text;
      const bool isBraced = expandsBraces_ && rest.consume_front("${");
      const StringRef name =
          isBraced || rest.consume_front("@") ? rest.take_while(isNameByte) : StringRef();
      rest = rest.drop_front(name.size());
      if (!name.empty() && rest.consume_front(isBraced ? "}" : "@")) {
        result += valueOf(name).value_or(name.str());
        text = rest;
      } else {
        result += text.front();
        text = text.drop_front();
      }
    }
    return result;
  }

  BuildVariables variables_;
  bool expandsBraces_;
  std::size_t growth_ = 0;
};

} // namespace

std::string_view withoutTemplateSuffix(std::string_view path) {
  for (const std::string_view suffix : templateSuffixes)
    if (path.ends_with(suffix)) return path.substr(0, path.size() - suffix.size());
  return path;
}

std::string expandTemplate(std::string_view text, BuildVariables variables, bool expandsBraces) {
  Expander expander(variables, expandsBraces);
  std::string result;
  for (StringRef rest = text; !rest.empty();) {
    const StringRef line = rest.substr(0, rest.find_first_of("\r\n"));
    result += expander.expandLine(line);
    result += rest.substr(line.size(), 1);
    rest = rest.substr(line.size() + 1);
  }
  return result;
}

bool isFalseInCMake(std::string_view value) {
  const std::string word = StringRef(value).upper();
  return word.ends_with("-NOTFOUND") ||
         llvm::is_contained({"", "0", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"},
                            std::string_view(word));
}

} // namespace hetcheck
