// Splits that tell the linear system about products.
//
// An index such as y * w + x is a number in a mixed radix. Two of them differ by w * (y - y') plus
// something smaller than w, so the split is on the sign of y - y': where it is 0 the product is
// gone, and elsewhere the product is at least w in magnitude.
#pragma once

#include "Relaxation.h"

namespace hetcheck::symbolic {

class Products {
public:
  /// A part of a polynomial that is a multiple of radix * (digit - origin), near enough.
  struct Factoring {
    Term radix;
    Term digit;
    Term product; ///< radix * digit
    Int origin = 0;
  };

  /// A split on the leading digit of a difference that is limited on both sides.
  std::optional<Split> splitOnLeadingDigit(const Branch &branch);
  /// A split on the sign of a digit, or of the difference of two, whose product the model has
  /// wrong.
  std::optional<Split> splitOnSign(const Branch &branch, const Model &model);
  /// The same, around the value that the digit has in the model.
  std::optional<Split> splitOnDigitValue(const Branch &branch, const Model &model);

private:
  /// Those with the longest digit and then the largest radix come first.
  const std::vector<Factoring> &factoringsOf(Term subject);
  std::optional<Split> splitWhereWrong(const Branch &branch, const Model &model, bool atOrigin);

  TermMap<std::vector<Factoring>> factorings_;
};

/// An inequality times a factor, where every product that this gives is in the system already:
/// b < G gives b * B + B <= G * B.
std::optional<Split> multiplyAnInequality(const Branch &branch, const Model &model);

/// The factor to fix in order to make a wrong product linear. A loop's stride is best, as it has
/// few values, and then a size.
Term factorToFix(const Model &model, Traits sizeTraits);

} // namespace hetcheck::symbolic
