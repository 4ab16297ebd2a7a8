// Floating point: folded for constants, exact for quotients of integers, else uninterpreted.
#include "hetcheck/Eval/Arithmetic.h"

#include <array>
#include <bit>
#include <cmath>

namespace hetcheck {
namespace {

double numberOf(Term constant) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(constant.value()));
}

constexpr std::array OperatorNames{"+", "-",   "*",   "/", "%", "<<", ">>", "&",  "|",
                                   "^", "min", "max", "<", ">", "<=", ">=", "==", "!="};

std::optional<double> fold(std::string_view name, std::span<const Term> arguments) {
  for (const Term argument : arguments)
    if (!argument.isConstant()) return std::nullopt;
  if (arguments.size() == 2 && name == "pow")
    return std::pow(numberOf(arguments[0]), numberOf(arguments[1]));
  if (arguments.size() != 1) return std::nullopt;
  const double x = numberOf(arguments[0]);
  if (name == "ceil") return std::ceil(x);
  if (name == "floor") return std::floor(x);
  if (name == "round") return std::round(x);
  if (name == "trunc") return std::trunc(x);
  if (name == "sqrt") return std::sqrt(x);
  if (name == "log2") return std::log2(x);
  if (name == "log") return std::log(x);
  if (name == "exp2") return std::exp2(x);
  if (name == "fabs" || name == "abs") return std::fabs(x);
  return std::nullopt;
}

} // namespace

Term Arithmetic::real(double value) { return terms_.constant(std::bit_cast<std::uint64_t>(value)); }

std::optional<Arithmetic::Ratio> Arithmetic::ratioOf(Term value) {
  if (value.isConstant()) {
    const double number = numberOf(value);
    if (std::fabs(number) > 1e15 || number != std::floor(number)) return std::nullopt;
    return Ratio{terms_.constant(Int(number)), terms_.constant(1)};
  }
  const auto found = ratios_.find(value);
  return found == ratios_.end() ? std::nullopt : std::optional(found->second);
}

Term Arithmetic::fromRatio(Ratio ratio, ScalarType type) {
  if (ratio.numerator.isConstant() && ratio.denominator.isConstant())
    return real(double(ratio.numerator.value()) / double(ratio.denominator.value()));
  const Term value = unknowns_.pure("real", type, std::array{ratio.numerator, ratio.denominator});
  if (!value.has(trait::Data)) ratios_.insert_or_assign(value, ratio);
  return value;
}

Term Arithmetic::realBinary(Operator op, Term left, Term right, ScalarType type) {
  if (left.isConstant() && right.isConstant()) {
    const double a = numberOf(left);
    const double b = numberOf(right);
    switch (op) {
    case Operator::Add: return real(a + b);
    case Operator::Subtract: return real(a - b);
    case Operator::Multiply: return real(a * b);
    case Operator::Divide: return real(a / b);
    case Operator::Minimum: return real(std::fmin(a, b));
    case Operator::Maximum: return real(std::fmax(a, b));
    case Operator::Less: return terms_.constant(a < b);
    case Operator::Greater: return terms_.constant(a > b);
    case Operator::LessEqual: return terms_.constant(a <= b);
    case Operator::GreaterEqual: return terms_.constant(a >= b);
    case Operator::Equal: return terms_.constant(a == b);
    case Operator::NotEqual: return terms_.constant(a != b);
    default: break;
    }
  }
  const std::optional<Ratio> a = ratioOf(left);
  const std::optional<Ratio> b = a ? ratioOf(right) : std::nullopt;
  if (b && a->denominator.is(1) && b->denominator.is(1)) {
    if (op == Operator::Divide) return fromRatio({a->numerator, b->numerator}, type);
    constexpr ScalarType Wide{ScalarType::Kind::Integer, 8, true};
    const Term result = integerBinary(op, a->numerator, b->numerator, Wide);
    return op >= Operator::Less ? result : fromRatio({result, a->denominator}, type);
  }
  // A quotient by a constant is compared exactly, as in `lane < blockDim.x / 32.f`.
  if (op >= Operator::Less) {
    const auto scaled = [&](Term value) -> std::optional<Ratio> {
      constexpr int Scale = 1024;
      const std::optional<Ratio> ratio =
          ratioOf(value.isConstant() ? real(numberOf(value) * Scale) : value);
      if (!ratio || !ratio->denominator.isConstant() || ratio->denominator.value() <= 0)
        return std::nullopt;
      return Ratio{ratio->numerator, ratio->denominator * (value.isConstant() ? Scale : 1)};
    };
    if (const auto x = scaled(left), y = scaled(right); x && y)
      return integerBinary(op, x->numerator * y->denominator, y->numerator * x->denominator,
                           {ScalarType::Kind::Integer, 8, true});
  }
  // NaN aside, every ordering is `<`, so that a test and its opposite are seen to be such.
  if (op == Operator::Greater) return realBinary(Operator::Less, right, left, type);
  if (op == Operator::GreaterEqual) return negation(realBinary(Operator::Less, left, right, type));
  if (op == Operator::LessEqual) return negation(realBinary(Operator::Less, right, left, type));
  if (op == Operator::NotEqual) return negation(realBinary(Operator::Equal, left, right, type));
  return unknowns_.pure(OperatorNames[static_cast<std::size_t>(op)],
                        op >= Operator::Less ? BoolType : type, std::array{left, right});
}

Term Arithmetic::math(std::string_view name, ScalarType type, std::span<const Term> arguments) {
  if (type.isReal()) {
    if (const std::optional<double> folded = fold(name, arguments)) return real(*folded);
    const std::optional<Ratio> ratio = arguments.size() == 1 ? ratioOf(arguments[0]) : std::nullopt;
    if (ratio && (name == "ceil" || name == "floor")) {
      const auto [top, bottom] = *ratio;
      return fromRatio(
          {floorDiv(name == "ceil" ? top + bottom - 1 : top, bottom), terms_.constant(1)}, type);
    }
  }
  return unknowns_.pure(name, type, arguments);
}

} // namespace hetcheck
