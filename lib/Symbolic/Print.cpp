// Terms as text.
#include "Conditions.h"

namespace hetcheck {
using namespace symbolic;
namespace {

constexpr std::size_t MaxLength = 400;
constexpr int MaxDepth = 40;

enum Precedence : std::uint8_t { Lowest, Logical, Relational, Additive, Multiplicative, Tightest };

Precedence precedenceOf(Term term) {
  switch (term.op()) {
  case Op::Constant: return term.value() < 0 ? Additive : Tightest;
  case Op::Sum: return Additive;
  case Op::Product:
  case Op::Opaque:
  case Op::Div:
  case Op::Mod: return Multiplicative;
  case Op::IsZero:
  case Op::NonNegative:
  case Op::Not: return Relational;
  case Op::And:
  case Op::Or: return Logical;
  case Op::Ite:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor: return Lowest;
  default: return Tightest;
  }
}

class Printer {
public:
  std::string text;

  void print(Term term, Precedence least) {
    if (text.size() > MaxLength) return;
    if (depth_ == MaxDepth) {
      text += "...";
      return;
    }
    const bool bracketed = precedenceOf(term) < least;
    ++depth_;
    if (bracketed) text += '(';
    printBare(term);
    if (bracketed) text += ')';
    --depth_;
  }

private:
  void join(Term term, const char *separator, Precedence least) {
    const char *before = "";
    for (const Term operand : term.operands()) {
      text += std::exchange(before, separator);
      print(operand, least);
    }
  }

  void call(const std::string &name, Term term) {
    text += name + '(';
    join(term, ", ", Lowest);
    text += ')';
  }

  void sum(const std::vector<Summand> &summands, Int value) {
    bool first = true;
    const auto sign = [&](Int k) {
      text += std::exchange(first, false) ? (k < 0 ? "-" : "") : (k < 0 ? " - " : " + ");
    };
    for (const auto &[k, monomial] : summands) {
      sign(k);
      if (magnitude(k) != 1) text += toString(magnitude(k)) + '*';
      print(monomial, k == 1 || monomial.op() == Op::Product ? Multiplicative : Tightest);
    }
    if (value == 0 && !first) return;
    sign(value);
    text += toString(magnitude(value));
  }

  /// Writes `term relation 0` with each summand on the side where it is positive.
  void comparison(Term term, std::string relation) {
    std::vector<Summand> left;
    std::vector<Summand> right;
    forEachSummand(term,
                   [&](Int k, Term m) { (k > 0 ? left : right).push_back({magnitude(k), m}); });
    Int value = -term.value();
    if (relation == " >= " && (left.empty() || !right.empty())) {
      std::swap(left, right);
      const bool strict = right.empty() || value > 0;
      relation = strict ? " < " : " <= ";
      value = (strict ? 1 : 0) - value;
    }
    sum(left, 0);
    text += relation;
    sum(right, value);
  }

  void printBare(Term term) {
    switch (term.op()) {
    case Op::Constant:
    case Op::Sum: return sum(summandsOf(term), term.value());
    case Op::Symbol: text += term.declaration().shownName(); return;
    case Op::Product:
    case Op::Opaque: return join(term, "*", Tightest);
    case Op::Div: return join(term, " / ", Tightest);
    case Op::Mod: return join(term, " % ", Tightest);
    case Op::Ite:
      print(term.operand(0), Logical);
      text += " ? ";
      print(term.operand(1), Logical);
      text += " : ";
      return print(term.operand(2), Lowest);
    case Op::IsZero: return comparison(term.operand(0), " == ");
    case Op::NonNegative: return comparison(term.operand(0), " >= ");
    case Op::Not: return comparison(opposite(term).operand(0), " != ");
    case Op::And: return join(term, " && ", Relational);
    case Op::Or: return join(term, " || ", Relational);
    case Op::BitAnd: return join(term, " & ", Tightest);
    case Op::BitOr: return join(term, " | ", Tightest);
    case Op::BitXor: return join(term, " ^ ", Tightest);
    case Op::Pow2: return call("pow2", term);
    case Op::PopCount: return call("popCount", term);
    case Op::BitLength: return call("bitLength", term);
    case Op::TrailingZeros: return call("trailingZeros", term);
    case Op::Apply: return call(term.declaration().name, term);
    case Op::Iterate: return call("iterate", term);
    case Op::Trips: return call("trips", term);
    }
  }

  int depth_ = 0;
};

} // namespace

std::string toString(Int value) {
  std::string text;
  for (UInt rest = value < 0 ? -UInt(value) : UInt(value); rest != 0 || text.empty(); rest /= 10)
    text += char('0' + int(rest % 10));
  if (value < 0) text += '-';
  return {text.rbegin(), text.rend()};
}

std::string toString(Term term) {
  Printer printer;
  printer.print(term, Lowest);
  return printer.text.size() > MaxLength ? printer.text.substr(0, MaxLength) + "..." : printer.text;
}

} // namespace hetcheck
