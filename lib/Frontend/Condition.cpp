#include "Condition.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>

namespace hetcheck {
namespace {

using Value = std::optional<std::int64_t>;

constexpr unsigned MaxDepth = 64;
/// Versions and sizes are far smaller, and no product of two overflows.
constexpr std::int64_t MaxMagnitude = INT32_MAX;

/// 0 for what is no binary operator here.
int precedenceOf(std::string_view op) {
  return llvm::StringSwitch<int>(op)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("&", 4)
      .Cases({"==", "!="}, 5)
      .Cases({"<", ">", "<=", ">="}, 6)
      .Cases({"+", "-"}, 7)
      .Cases({"*", "/", "%"}, 8)
      .Default(0);
}

Value apply(std::string_view op, Value first, Value second) {
  if (op == "||" && (first.value_or(0) != 0 || second.value_or(0) != 0)) return 1;
  if (op == "&&" && (first == 0 || second == 0)) return 0;
  if (!first || !second || std::abs(*first) > MaxMagnitude || std::abs(*second) > MaxMagnitude)
    return std::nullopt;
  const std::int64_t left = *first;
  const std::int64_t right = *second;
  if (op == "/" || op == "%")
    return right == 0 ? Value() : Value(op == "/" ? left / right : left % right);
  return llvm::StringSwitch<std::int64_t>(op)
      .Case("&&", 1)
      .Case("|", left | right)
      .Case("&", left & right)
      .Case("==", left == right)
      .Case("!=", left != right)
      .Case("<", left < right)
      .Case(">", left > right)
      .Case("<=", left <= right)
      .Case(">=", left >= right)
      .Case("+", left + right)
      .Case("-", left - right)
      .Case("*", left * right)
      .Default(0);
}

class Parser {
public:
  Parser(std::span<const RawToken> tokens, MacroValues macros) : tokens_(tokens), macros_(macros) {}

  Value run() {
    const Value value = expression(1, 0);
    return tokens_.empty() ? value : std::nullopt;
  }

private:
  std::string_view peek() const { return tokens_.empty() ? "" : tokens_.front().text; }
  std::string_view take() {
    const std::string_view text = peek();
    if (!tokens_.empty()) tokens_ = tokens_.subspan(1);
    return text;
  }
  bool skip(std::string_view text) { return peek() == text && !take().empty(); }

  Value expression(int lowest, unsigned depth) {
    Value value = operand(depth);
    while (precedenceOf(peek()) >= lowest) {
      const std::string_view op = take();
      value = apply(op, value, expression(precedenceOf(op) + 1, depth));
    }
    return value;
  }

  Value operand(unsigned depth) {
    if (depth > MaxDepth || tokens_.empty()) return std::nullopt;
    if (skip("!")) return apply("==", operand(depth + 1), 0);
    if (skip("-")) return apply("-", 0, operand(depth + 1));
    if (skip("(")) {
      const Value value = expression(1, depth + 1);
      return skip(")") ? value : std::nullopt;
    }
    if (skip("defined")) {
      const bool isEnclosed = skip("(");
      const bool isDefined = macros_(take()).has_value();
      return !isEnclosed || skip(")") ? Value(isDefined) : std::nullopt;
    }
    const bool isWord = tokens_.front().isWord;
    const llvm::StringRef text = take();
    if (std::int64_t number = 0; !isWord)
      return text.rtrim("uUlL").getAsInteger(0, number) ? Value() : Value(number);
    if (peek() != "(") return text == "true" ? 1 : macros_(text).value_or(0);
    for (int open = 0; !tokens_.empty() && (open > 0 || peek() == "(");) {
      const std::string_view skipped = take();
      open += int(skipped == "(") - int(skipped == ")");
    }
    return std::nullopt;
  }

  std::span<const RawToken> tokens_;
  MacroValues macros_;
};

} // namespace

Value evaluateCondition(std::span<const RawToken> tokens, MacroValues macros) {
  return Parser(tokens, macros).run();
}

} // namespace hetcheck
