#include "CMakeSyntax.h"

#include "hetcheck/Frontend/Templates.h"

#include <llvm/ADT/StringExtras.h>

namespace hetcheck::build {
namespace {

using llvm::StringRef;
using Kind = CMakeArgument::Kind;

/// Of blocks, of mentions of variables, of conditions and of generator expressions.
constexpr unsigned nestingLimit = 64;

class Lexer {
public:
  explicit Lexer(StringRef text) : rest_(text) {}

  std::optional<CMakeCommand> next() {
    while (skipSpace()) {
      const StringRef name =
          rest_.take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_'; });
      rest_ = rest_.drop_front(std::max<std::size_t>(name.size(), 1)).ltrim(" \t");
      if (name.empty() || !rest_.consume_front("(")) continue;
      CMakeCommand command{name.lower()};
      for (unsigned depth = 1; skipSpace();) {
        depth += (rest_.front() == '(') - (rest_.front() == ')');
        if (depth == 0) return command;
        command.arguments.push_back(argument());
      }
    }
    return std::nullopt;
  }

private:
  bool skipSpace() {
    while ((rest_ = rest_.ltrim()).consume_front("#"))
      if (!bracket()) rest_ = rest_.substr(rest_.find_first_of("\r\n"));
    return !rest_.empty();
  }

  /// [==[ text ]==]
  std::optional<StringRef> bracket() {
    if (!rest_.starts_with("[")) return std::nullopt;
    const StringRef signs = rest_.drop_front().take_while([](char byte) { return byte == '='; });
    if (!rest_.substr(signs.size() + 1).starts_with("[")) return std::nullopt;
    const auto [text, after] = rest_.drop_front(signs.size() + 2).split("]" + signs.str() + "]");
    rest_ = after;
    return text;
  }

  CMakeArgument argument() {
    if (const auto text = bracket()) return {text->str(), Kind::Bracket};
    const bool isQuoted = rest_.front() == '"';
    bool inQuotes = isQuoted;
    std::size_t end = 1;
    if (rest_.front() != '(' && rest_.front() != ')') {
      // A bare argument may hold quotes, as -DNAME="a b" does.
      for (end = isQuoted; end < rest_.size(); ++end) {
        const char byte = rest_[end];
        if (!inQuotes && (isQuoted || llvm::isSpace(byte) || StringRef("()#").contains(byte)))
          break;
        inQuotes ^= byte == '"';
        end += byte == '\\';
      }
    }
    const StringRef text = rest_.take_front(end);
    rest_ = rest_.substr(end);
    if (!isQuoted) return {text.str()};
    return {text.drop_front().drop_back(text.size() > 1).str(), Kind::Quoted};
  }

  StringRef rest_;
};

/// Expands from `index` up to the end or, inside a mention, to its closing brace.
std::string expandFrom(StringRef text, std::size_t &index, CMakeLookup lookup, bool isUsual,
                       unsigned depth) {
  std::string result;
  while (index < text.size() && (depth == 0 || text[index] != '}')) {
    const std::size_t start = index;
    const StringRef rest = text.drop_front(index);
    const bool isOwn = rest.starts_with("${");
    if (!isOwn && !rest.starts_with("$ENV{") && !rest.starts_with("$CACHE{")) {
      const bool isEscaped = rest.size() > 1 && rest[0] == '\\';
      result += isEscaped && llvm::isAlpha(rest[1]) ? ' ' : rest[isEscaped];
      index += 1 + isEscaped;
      continue;
    }
    if (depth == nestingLimit || result.size() > valueSizeLimit) {
      index = text.size();
      return unknown();
    }
    index = text.find('{', index) + 1;
    const std::string name = plain(expandFrom(text, index, lookup, true, depth + 1));
    index = std::min(index + 1, text.size());
    const Value value = isOwn && isKnown(name) ? lookup(name) : Value::of(unknown());
    result += isUsual ? value.usual : value.inPlace(text, start, index);
  }
  return result;
}

Truth truthOf(bool value) { return value ? Truth::Yes : Truth::No; }
Truth negation(Truth truth) {
  return truth == Truth::Undecided ? truth : truthOf(truth == Truth::No);
}

class Condition {
public:
  Condition(llvm::ArrayRef<CMakeArgument> words, CMakeLookup lookup)
      : words_(words), lookup_(lookup) {}

  /// AND and OR are of one rank in CMake.
  Truth chain(unsigned depth) {
    Truth result = term(depth);
    while (!words_.empty() && !take(")")) {
      const Truth decisive = truthOf(words_.front().text == "OR");
      if (!take("OR") && !take("AND")) return giveUp();
      const Truth other = term(depth);
      result = result == decisive || other == decisive ? decisive : std::max(result, other);
    }
    return result;
  }

private:
  bool take(StringRef word) {
    const bool isNext =
        !words_.empty() && words_.front().kind == Kind::Bare && words_.front().text == word;
    if (isNext) words_ = words_.drop_front();
    return isNext;
  }

  Truth giveUp() {
    words_ = {};
    return Truth::Undecided;
  }

  /// A bare word that is no constant names a variable.
  std::string operand(const CMakeArgument &argument) const {
    const std::string text = plain(expandCMake(argument, lookup_, true));
    const bool isConstant =
        isFalseInCMake(text) || llvm::isDigit(text.front()) ||
        llvm::is_contained({"ON", "YES", "TRUE", "Y"}, std::string_view(StringRef(text).upper()));
    return argument.kind != Kind::Bare || isConstant ? text : plain(lookup_(text).usual);
  }

  Truth term(unsigned depth) {
    if (depth == nestingLimit) return giveUp();
    if (take("NOT")) return negation(term(depth + 1));
    if (take("(")) return chain(depth + 1);
    const auto test = words_.take_until([](const CMakeArgument &word) {
      return word.text == "AND" || word.text == "OR" || word.text == ")";
    });
    words_ = words_.drop_front(test.size());
    if (test.size() != 1 && test.size() != 3) return Truth::Undecided;
    const std::string left = operand(test.front());
    const std::string right = operand(test.back());
    if (!isKnown(left) || !isKnown(right)) return Truth::Undecided;
    if (test.size() == 1) return truthOf(!isFalseInCMake(left));
    if (test[1].text == "STREQUAL") return truthOf(left == right);
    long long first = 0;
    long long second = 0;
    if (!llvm::to_integer(left, first, 10) || !llvm::to_integer(right, second, 10))
      return Truth::Undecided;
    if (test[1].text == "EQUAL") return truthOf(first == second);
    if (test[1].text == "LESS") return truthOf(first < second);
    return test[1].text == "GREATER" ? truthOf(first > second) : Truth::Undecided;
  }

  llvm::ArrayRef<CMakeArgument> words_;
  CMakeLookup lookup_;
};

/// `inner` is what stands between `$<` and `>`, with the expressions in it resolved. A test of the
/// language resolves to that language's mark.
std::string resolveGenerator(StringRef inner) {
  const auto [head, operand] = inner.split(':');
  if (head == "BUILD_INTERFACE" || head == "1") return operand.str();
  if (head == "INSTALL_INTERFACE" || head == "0") return {};
  if (head == "BOOL") return unknownBit();
  if (head == unknownBit()) return marked(operand);
  if (head == "COMPILE_LANGUAGE")
    for (const auto &[name, language] :
         {std::pair("C", Language::C), std::pair("CXX", Language::Cxx),
          std::pair("CUDA", Language::Cuda), std::pair("HIP", Language::Hip)})
      if (operand == name) return {onlyFor(language)};
  if (head.size() != 1 || llvm::isPrint(head.front())) return unknown();
  return marked(operand, isKnown(head) ? head.front() : Maybe);
}

} // namespace

std::vector<CMakeCommand> parseCMake(StringRef text) {
  std::vector<CMakeCommand> commands;
  std::vector<std::vector<CMakeCommand> *> blocks{&commands};
  const auto isBlock = [](StringRef name) {
    return llvm::is_contained({"if", "foreach", "while", "function", "macro", "block"}, name);
  };
  Lexer lexer(text);
  while (auto command = lexer.next()) {
    StringRef name = command->name;
    const bool isArm = name == "else" || name == "elseif";
    const bool isEnd = name.consume_front("end") && isBlock(name);
    if ((isArm || isEnd) && blocks.size() > 1) blocks.pop_back();
    if (isEnd) continue;
    const bool opens = isArm || isBlock(command->name);
    if (opens && blocks.size() > nestingLimit) break;
    CMakeCommand &added = blocks.back()->emplace_back(std::move(*command));
    if (opens) blocks.push_back(&added.body);
  }
  return commands;
}

std::string expandCMake(const CMakeArgument &argument, CMakeLookup lookup, bool isUsual) {
  std::size_t index = 0;
  return argument.kind == Kind::Bracket ? argument.text
                                        : expandFrom(argument.text, index, lookup, isUsual, 0);
}

Truth decideCMake(const std::vector<CMakeArgument> &condition, CMakeLookup lookup) {
  return Condition(condition, lookup).chain(0);
}

std::string resolveGenerators(StringRef text) {
  std::vector<std::string> open(1);
  while (!text.empty()) {
    if (text.consume_front("$<")) {
      if (open.size() > nestingLimit) return unknown();
      open.emplace_back();
    } else if (open.size() > 1 && text.consume_front(">")) {
      const std::string resolved = resolveGenerator(open.back());
      open.pop_back();
      open.back() += resolved;
    } else {
      open.back() += text.front();
      text = text.drop_front();
    }
  }
  return open.size() == 1 ? open.front() : open.front() + Unknown;
}

} // namespace hetcheck::build
