// Floating point: folded for constants, exact for quotients of integers, else uninterpreted until
// the parameters that it comes from have values.
#include "hetcheck/Machine/Arithmetic.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace hetcheck {
namespace {

double numberOf(Int bits) { return std::bit_cast<double>(static_cast<std::uint64_t>(bits)); }
double numberOf(Term constant) { return numberOf(constant.value()); }
Int bitsOf(double number) { return std::bit_cast<std::uint64_t>(number); }

constexpr std::array OperatorNames{"+", "-",   "*",   "/", "%", "<<", ">>", "&",  "|",
                                   "^", "min", "max", "<", ">", "<=", ">=", "==", "!="};

std::optional<Int> fold(std::string_view name, double a, double b) {
  if (name == "+") return bitsOf(a + b);
  if (name == "-") return bitsOf(a - b);
  if (name == "*") return bitsOf(a * b);
  if (name == "/") return bitsOf(a / b);
  if (name == "min") return bitsOf(std::fmin(a, b));
  if (name == "max") return bitsOf(std::fmax(a, b));
  if (name == "pow") return bitsOf(std::pow(a, b));
  if (name == "<") return a < b;
  if (name == ">") return a > b;
  if (name == "<=") return a <= b;
  if (name == ">=") return a >= b;
  if (name == "==") return a == b;
  if (name == "!=") return a != b;
  return std::nullopt;
}

std::optional<Int> fold(std::string_view name, double x) {
  if (name == "ceil") return bitsOf(std::ceil(x));
  if (name == "floor") return bitsOf(std::floor(x));
  if (name == "round") return bitsOf(std::round(x));
  if (name == "trunc") return bitsOf(std::trunc(x));
  if (name == "sqrt") return bitsOf(std::sqrt(x));
  if (name == "cbrt") return bitsOf(std::cbrt(x));
  if (name == "log2") return bitsOf(std::log2(x));
  if (name == "log10") return bitsOf(std::log10(x));
  if (name == "log") return bitsOf(std::log(x));
  if (name == "exp2") return bitsOf(std::exp2(x));
  if (name == "fabs" || name == "abs") return bitsOf(std::fabs(x));
  return std::nullopt;
}

std::optional<Int> fold(std::string_view name, std::span<const Int> bits) {
  if (bits.size() == 1) return fold(name, numberOf(bits[0]));
  return bits.size() == 2 ? fold(name, numberOf(bits[0]), numberOf(bits[1])) : std::nullopt;
}

std::optional<Int> fold(std::string_view name, std::span<const Term> arguments) {
  std::vector<Int> bits;
  for (const Term argument : arguments) {
    if (!argument.isConstant()) return std::nullopt;
    bits.push_back(argument.value());
  }
  return fold(name, bits);
}

std::optional<Int> operation(const Declaration &function, std::span<const Int> bits) {
  return fold(function.name, bits);
}

std::optional<Int> quotient(const Declaration &, std::span<const Int> integers) {
  return bitsOf(double(integers[0]) / double(integers[1]));
}

std::optional<Int> truncation(const Declaration &function, std::span<const Int> bits) {
  const double whole = std::trunc(numberOf(bits[0]));
  if (whole >= double(function.range.low) && whole < double(function.range.high)) return Int(whole);
  return std::nullopt;
}

bool isFromParameters(Term value) { return !value.has(~(trait::Parameter | trait::Real)); }

} // namespace

Term Arithmetic::realFunction(std::string_view name, ScalarType type,
                              std::span<const Term> operands) {
  const bool hasRule = std::ranges::all_of(operands, [](Term operand) {
    return operand.isConstant() || (operand.op() == Op::Apply && operand.declaration().rule);
  });
  const Declaration::Rule rule = name == "truncate" ? truncation : operation;
  // A rule that never answers would make the result look like a function of its inputs that is
  // known.
  const bool isKnown = name == "truncate" || fold(name, std::vector<Int>(operands.size()));
  const Traits meaning = name == "<"    ? trait::RealLess
                         : name == "==" ? trait::RealEqual
                         : name == "+"  ? trait::RealSum
                                        : 0;
  return unknowns_.pure(name, type, operands, hasRule && isKnown ? rule : nullptr, meaning);
}

//   const float limit = 16777216;
//   int step = (limit + 1) - limit;              // 0
Term Arithmetic::rounded(Term value, ScalarType type) {
  return value.isConstant() && type.isReal() && type.bytes == sizeof(float)
             ? real(static_cast<float>(numberOf(value)))
             : value;
}

Term Arithmetic::real(double value) { return terms_.constant(bitsOf(value)); }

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
    return rounded(real(double(ratio.numerator.value()) / double(ratio.denominator.value())), type);
  const std::array parts{ratio.numerator, ratio.denominator};
  const Term value = unknowns_.pure(
      "real", type, parts, std::ranges::all_of(parts, isFromParameters) ? quotient : nullptr);
  if (!value.has(trait::Data)) ratios_.insert_or_assign(value, ratio);
  return value;
}

Term Arithmetic::realBinary(Operator op, Term left, Term right, ScalarType type) {
  const std::string_view name = OperatorNames[static_cast<std::size_t>(op)];
  if (const std::optional<Int> folded = fold(name, std::array{left, right}))
    return op >= Operator::Less ? terms_.constant(*folded)
                                : rounded(terms_.constant(*folded), type);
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
  return realFunction(name, op >= Operator::Less ? BoolType : type, std::array{left, right});
}

Term Arithmetic::math(std::string_view name, ScalarType type, std::span<const Term> arguments) {
  if (type.isReal()) {
    if (const std::optional<Int> folded = fold(name, arguments))
      return rounded(terms_.constant(*folded), type);
    const std::optional<Ratio> ratio = arguments.size() == 1 ? ratioOf(arguments[0]) : std::nullopt;
    if (ratio && (name == "ceil" || name == "floor")) {
      const auto [top, bottom] = *ratio;
      return fromRatio(
          {floorDiv(name == "ceil" ? top + bottom - 1 : top, bottom), terms_.constant(1)}, type);
    }
  }
  return type.isReal() ? realFunction(name, type, arguments)
                       : unknowns_.pure(name, type, arguments);
}

} // namespace hetcheck
