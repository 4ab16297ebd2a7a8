// C's operators on terms.
//
// An integer term is right modulo 2^bits, and is brought into its type's range only where that
// shows: in comparisons, divisions and right shifts. Sizes are taken not to overflow and inputs
// not to be negative there, so `blockIdx.x * n + i` stays a polynomial, while `tid - 1` and hashes
// wrap. A floating-point constant is the bits of its double; other such values are uninterpreted.
#pragma once

#include "hetcheck/Machine/Unknowns.h"

namespace hetcheck {

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  Minimum,
  Maximum,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
};

class Arithmetic {
public:
  Arithmetic(Terms &terms, Unknowns &unknowns) : terms_(terms), unknowns_(unknowns) {}

  /// `type` is that of the left operand. Tags are carried along.
  Term binary(Operator op, Term left, Term right, ScalarType type);
  Term convert(Term value, ScalarType from, ScalarType to);
  /// The value within its type's range.
  static Term exact(Term value, ScalarType type);

  Term real(double value);
  /// A function of <cmath>, by its name without suffix. Sizes computed with `ceil`, `pow` and the
  /// like keep their values.
  Term math(std::string_view name, ScalarType type, std::span<const Term> arguments);

  /// Notes that `result` is `value` in the lane whose id differs by `mask`. Combining the two
  /// then gives the same in both lanes, so that a butterfly reduction is uniform.
  void noteExchange(Term result, Term value, unsigned mask, Term lane, std::vector<Term> context);

private:
  /// An integer quotient that was computed in floating point.
  struct Ratio {
    Term numerator, denominator;
  };
  struct Exchange {
    Term value;
    unsigned mask;
    Term lane;
    std::vector<Term> context;
  };

  Term integerBinary(Operator op, Term left, Term right, ScalarType type);
  Term realBinary(Operator op, Term left, Term right, ScalarType type);
  std::optional<Term> combineExchange(Operator op, Term left, Term right, ScalarType type);
  /// An operation on reals. If they come from integer parameters alone, it is worked out once those
  /// have values, so that a size and its logarithm stay related.
  Term realFunction(std::string_view name, ScalarType type, std::span<const Term> operands);
  std::optional<Ratio> ratioOf(Term value);
  /// A constant as a `float` holds it; anything else as it is.
  Term rounded(Term value, ScalarType type);
  Term fromRatio(Ratio ratio, ScalarType type);

  Terms &terms_;
  Unknowns &unknowns_;
  TermMap<Ratio> ratios_;
  TermMap<Exchange> exchanges_;
  /// The bits of the lane id that a value does not depend on.
  TermMap<unsigned> uniformBits_;
};

} // namespace hetcheck
