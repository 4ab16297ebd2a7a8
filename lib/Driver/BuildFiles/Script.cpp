#include "Script.h"

#include "hetcheck/Frontend/Paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;
using Kind = ScriptToken::Kind;

constexpr unsigned nestingLimit = 64;

bool isNameByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }
bool isList(StringRef value) { return value.contains(';'); }

/// The text up to the first place that formatting fills.
std::string formatted(StringRef text, StringRef places) {
  const std::size_t place = text.find_first_of(places);
  return place == StringRef::npos ? text.str() : text.take_front(place).str() + Unknown;
}

std::string takeString(StringRef &rest) {
  const StringRef quote =
      rest.take_front(rest.starts_with("'''") || rest.starts_with(R"(""")") ? 3 : 1);
  std::string text;
  for (rest = rest.drop_front(quote.size()); !rest.empty() && !rest.consume_front(quote);) {
    if (quote.size() == 1 && rest.front() == '\n') break;
    if (rest.size() > 1) rest.consume_front("\\");
    text += rest.front() == ';' ? ' ' : rest.front();
    rest = rest.drop_front();
  }
  return text;
}

ScriptToken takeToken(StringRef &rest) {
  const StringRef name = rest.take_while(isNameByte);
  const StringRef after = rest.drop_front(name.size());
  if (name.size() <= 2 && (after.starts_with("'") || after.starts_with("\"")) &&
      name.find_first_not_of("rRfFbBuU") == StringRef::npos) {
    rest = after;
    return {Kind::Literal, formatted(takeString(rest), name.contains_insensitive('f') ? "{@" : "")};
  }
  const bool isPair = rest.size() > 1 && rest[1] == '=' && StringRef("+=!<>").contains(rest[0]);
  const StringRef text = name.empty() ? rest.take_front(1 + isPair) : name;
  rest = rest.drop_front(text.size());
  const bool isConstant =
      llvm::isDigit(text.front()) || llvm::is_contained({"true", "false", "None"}, text);
  return {isConstant ? Kind::Literal : name.empty() ? Kind::Sign : Kind::Name, text.str()};
}

/// PyTorch's extensions have flags for each compiler.
///   extra_compile_args={"cxx": ["-O3"], "nvcc": ["-DFAST"]}
std::string underKey(StringRef key, StringRef value) {
  return marked(value, key == "nvcc"  ? onlyFor(Language::Cuda)
                       : key == "cxx" ? onlyFor(Language::Cxx)
                                      : Maybe) +
         ";";
}

} // namespace

std::vector<ScriptLine> splitScript(StringRef text) {
  std::vector<ScriptLine> lines;
  bool startsLine = true;
  const char *lineStart = text.data();
  for (unsigned depth = 0; !text.empty();) {
    if (text.consume_front("\\\n") || text.consume_front("\\\r\n")) continue;
    if (text.front() == '#') {
      text = text.substr(text.find_first_of("\r\n"));
    } else if (llvm::isSpace(text.front())) {
      if ((text.front() == '\n' || text.front() == '\r') && depth == 0) {
        startsLine = true;
        lineStart = text.data() + 1;
      }
      text = text.drop_front();
    } else {
      if (std::exchange(startsLine, false)) lines.push_back({std::size_t(text.data() - lineStart)});
      const ScriptToken &token = lines.back().tokens.emplace_back(takeToken(text));
      if (token.kind != Kind::Sign) continue;
      depth += StringRef("([{").contains(token.text);
      depth -= depth > 0 && StringRef(")]}").contains(token.text);
    }
  }
  return lines;
}

std::string ScriptCall::get(std::size_t position, const std::string &keyword) const {
  if (const auto found = keywords.find(keyword); found != keywords.end()) return found->second;
  return position < arguments.size() ? arguments[position] : "";
}

class Script::Expression {
public:
  Expression(Script &script, llvm::ArrayRef<ScriptToken> tokens)
      : script_(script), tokens_(tokens) {}

  void statement() {
    const auto start = tokens_;
    const std::string name = takeName();
    const bool hasKey = tokens_.size() > 3 && tokens_[0].text == "[" && tokens_[2].text == "]";
    const std::string key = hasKey ? tokens_[1].text : "";
    if (hasKey) tokens_ = tokens_.drop_front(3);
    const auto under = [&](const std::string &value) {
      return hasKey ? underKey(key, value) : value;
    };
    if (!name.empty() && !hasKey && take("=")) return script_.set(name, value());
    if (!name.empty() && (take("+=") || take("=")))
      return script_.set(name, add(script_.read(name), under(value())));
    if (take(".") && (take("append") || take("extend")) && take("("))
      return script_.set(name, script_.read(name) + ";" + under(value()) + ";");
    for (tokens_ = start; !tokens_.empty(); skip()) value();
  }

private:
  bool isAt(StringRef text) const {
    return !tokens_.empty() && tokens_[0].kind != Kind::Literal && tokens_[0].text == text;
  }
  void skip() { tokens_ = tokens_.drop_front(!tokens_.empty()); }
  bool take(StringRef text) {
    const bool isThere = isAt(text);
    if (isThere) skip();
    return isThere;
  }
  std::string takeName() {
    if (tokens_.empty() || tokens_[0].kind != Kind::Name) return {};
    return tokens_.consume_front().text;
  }
  bool atEnd() const {
    return tokens_.empty() || isAt(",") || isAt(":") || isAt(")") || isAt("]") || isAt("}");
  }

  static std::string add(const std::string &left, const std::string &right) {
    if (isList(left) || (left == unknown() && isList(right))) return left + ";" + right + ";";
    return left + (isList(right) ? unknown() : right);
  }

  /// `first`, or the value that follows `separator`.
  std::string either(const std::string &first, StringRef separator) {
    return marked(first + ";" + (take(separator) ? value() : ""));
  }

  std::string value() {
    if (depth_ == nestingLimit || !script_.build_.spend(0)) tokens_ = {};
    if (atEnd()) return unknown();
    const llvm::SaveAndRestore depth(depth_, depth_ + 1);
    std::string result = operand();
    while (!atEnd() && !isAt("else")) {
      if (take("+")) {
        result = add(result, operand());
      } else if (take("/")) {
        result = joinPaths({result, operand()});
      } else if (take("%")) {
        result = formatted(result, "%");
        operand();
      } else if (take("if")) {
        value();
        result = either(result, "else");
      } else if (take("?")) {
        result = either(value(), ":");
      } else {
        skip();
        if (!atEnd()) operand();
        result = unknown();
      }
      if (!script_.build_.spend(result.size())) tokens_ = {};
    }
    return result;
  }

  /// Up to and with the closing bracket. `name=` and `key:` make a keyword.
  ScriptCall items() {
    ScriptCall call;
    while (!tokens_.empty() && !take(")") && !take("]") && !take("}")) {
      if (take(",") || take(":") || take("else") || take("*")) continue;
      if (tokens_.size() > 1 && tokens_[1].kind == Kind::Sign &&
          (tokens_[1].text == "=" || tokens_[1].text == ":")) {
        const std::string keyword = tokens_[0].text;
        tokens_ = tokens_.drop_front(2);
        call.keywords[keyword] = value();
      } else {
        call.arguments.push_back(value());
      }
    }
    return call;
  }

  std::string collection(bool isTuple) {
    const ScriptCall all = items();
    const std::vector<std::string> &parts = all.arguments;
    if (isTuple && parts.size() == 1) return parts[0];
    // define_macros=[("TILE", 16), ("FAST", None)]
    if (isTuple && parts.size() == 2 && llvm::all_of(parts[0], isNameByte))
      return "-D" + parts[0] + (parts[1] == "None" ? "" : add("=", parts[1])) + ";";
    std::string result = llvm::join(parts, ";") + ";";
    for (const auto &[key, part] : all.keywords) result += underKey(key, part);
    return result;
  }

  std::string operand() {
    std::string name = takeName();
    std::string result = name.empty() ? "" : script_.read(name);
    if (name.empty()) {
      if (take("("))
        result = collection(true);
      else if (take("[") || take("{"))
        result = collection(false);
      else if (tokens_.empty() || tokens_[0].kind != Kind::Literal)
        result = unknown();
      else
        while (!tokens_.empty() && tokens_[0].kind == Kind::Literal)
          result += tokens_.consume_front().text;
    }
    std::string receiver;
    std::string self;
    for (;;) {
      if (take(".")) {
        receiver = std::exchange(name, takeName());
        self = std::exchange(result,
                             name == "parent" && isKnown(result) ? parentPath(result) : unknown());
      } else if (take("(")) {
        ScriptCall call = items();
        call.function = std::exchange(name, {});
        call.receiver = std::exchange(receiver, {});
        call.self = std::exchange(self, {});
        result = call.function == "format" ? formatted(call.self, "{@") : script_.call(call);
      } else if (take("[")) {
        items();
        result = isList(result) ? marked(result) : unknown();
      } else {
        return result;
      }
    }
  }

  Script &script_;
  llvm::ArrayRef<ScriptToken> tokens_;
  unsigned depth_ = 0;
};

void Script::runStatement(const ScriptLine &line) {
  for (const ScriptToken &token : line.tokens)
    if (token.kind == Kind::Literal && token.text.starts_with("-D"))
      llvm::append_range(build_.loose,
                         settingsOfFlags(marked(formatted(token.text, "%{@")), site_));
  Expression(*this, line.tokens).statement();
}

std::string Script::read(StringRef name) const {
  const auto found = variables_.find(name);
  if (found == variables_.end()) return unknown();
  std::string value = build_.valueOf(found->second, site_.arm).all;
  // Uniting the lists of several arms drops the last semicolon.
  if (StringRef(value).contains(Maybe)) value += ';';
  return value;
}

void Script::set(StringRef name, const std::string &value) {
  variables_[name].set(Value::of(value), site_.arm, build_.arms);
}

std::string Script::joinPaths(const std::vector<std::string> &parts) {
  std::string path;
  for (const std::string &part : parts) path = joinPath(path, isList(part) ? unknown() : part);
  return path;
}

} // namespace hetcheck::build
