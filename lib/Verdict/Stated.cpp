#include "hetcheck/Verdict/Stated.h"

#include "Names.h"
#include "hetcheck/Symbolic/Solver.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace hetcheck {
namespace {

struct Operator {
  std::string_view text;
  unsigned precedence;
  Term (*apply)(Term, Term);
};

/// The longer of two with one start comes first.
constexpr std::array<Operator, 13> Operators{{
    {"||", 1, either},
    {"&&", 2, both},
    {"==", 3, eq},
    {"!=", 3, ne},
    {"<=", 4, le},
    {">=", 4, [](Term a, Term b) { return le(b, a); }},
    {"<", 4, lt},
    {">", 4, [](Term a, Term b) { return lt(b, a); }},
    {"+", 5, [](Term a, Term b) { return a + b; }},
    {"-", 5, [](Term a, Term b) { return a - b; }},
    {"*", 6, [](Term a, Term b) { return a * b; }},
    {"/", 6, floorDiv},
    {"%", 6, floorMod},
}};

/// Reads a C expression on integers. Each function gives null if the text is none, or uses a name
/// that the launch does not have.
class Reader {
public:
  Reader(std::string_view text, const Launch &launch)
      : text_(text), names_(&launch), terms_(launch.facts.terms()) {
    std::erase(text_, ' ');
    rest_ = text_;
  }

  Term whole() {
    constexpr std::size_t MaxLength = 500;
    const Term term = text_.size() <= MaxLength ? choice() : Term();
    return term && rest_.empty() ? truth(term) : Term();
  }

private:
  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  Term choice() {
    const Term test = binary(1);
    if (!test || !take("?")) return test;
    const Term then = choice();
    const Term otherwise = then && take(":") ? choice() : Term();
    return otherwise ? ite(test, then, otherwise) : Term();
  }

  Term binary(unsigned lowest) {
    Term left = operand();
    while (left) {
      const auto *next = std::ranges::find_if(
          Operators, [&](const Operator &each) { return rest_.starts_with(each.text); });
      if (next == Operators.end() || next->precedence < lowest) break;
      take(next->text);
      const Term right = binary(next->precedence + 1);
      left = right ? next->apply(left, right) : Term();
    }
    return left;
  }

  Term operand() {
    if (take("(")) {
      const Term inner = choice();
      return take(")") ? inner : Term();
    }
    if (const bool isNot = take("!"); isNot || take("-")) {
      const Term inner = operand();
      return !inner ? inner : isNot ? negation(inner) : -inner;
    }
    std::int64_t number = 0;
    if (const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
        error == std::errc()) {
      rest_ = {end, rest_.end()};
      return terms_.constant(number);
    }
    return names_.valueOf(name());
  }

  /// With its members, subscripts and arguments: `shape.sizes[1]`, `get_local_size(0)`.
  std::string_view name() {
    std::size_t length = 0;
    for (unsigned depth = 0; length < rest_.size(); ++length) {
      const auto next = static_cast<unsigned char>(rest_[length]);
      if (next == '(' || next == '[')
        ++depth;
      else if (depth > 0 && (next == ')' || next == ']'))
        --depth;
      else if (!std::isalnum(next) && next != '_' && next != '.')
        break;
    }
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  std::string text_;
  std::string_view rest_;
  Names names_;
  Terms &terms_;
};

} // namespace

std::vector<std::string> statedFor(const Kernel &kernel, const AnalysisOptions &options) {
  std::vector<std::string> stated;
  for (const auto &[name, conditions] : options.kernelConditions)
    if (kernel.name == name || kernel.name.ends_with("::" + name))
      stated.insert(stated.end(), conditions.begin(), conditions.end());
  return stated;
}

bool isExpression(std::string_view text, const Launch &launch) {
  return bool(Reader(text, launch).whole());
}

void assumeStated(Program &program, const AnalysisOptions &options) {
  Solver solver(program.terms, trait::Parameter);
  for (Launch &launch : program.launches)
    for (const std::string &text : statedFor(program.kernels[launch.kernel], options)) {
      const Term condition = Reader(text, launch).whole();
      if (!condition) continue;
      const Term facts = both(launch.facts, condition);
      if (solver.refutes(both(facts, launch.hostGuard)) && !solver.refutes(launch.hostGuard))
        launch.gaps.push_back({"a launch breaks the stated condition '" + text + "'"});
      else
        launch.facts = facts;
    }
}

} // namespace hetcheck
