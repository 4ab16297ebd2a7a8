#include "Weakening.h"

#include "Conditions.h"
#include "Divisions.h"

namespace hetcheck::symbolic {

Term withPlainSizes(Term condition, Traits sizeTraits) {
  constexpr std::uint32_t MaxPlainSize = 40;
  Traits others = 0;
  visit(condition, [&](Term part) {
    if (part.op() == Op::Symbol && !part.has(sizeTraits)) others |= part.traits();
    return true;
  });
  Substitution plain;
  bool hasLongSize = false;
  visit(condition, [&](Term part) {
    if (part.size() <= MaxPlainSize) return false;
    const bool isNumber = part.op() != Op::Sum && part.op() != Op::Product && part.range().high > 1;
    if (!isNumber || part.has(others) || part.node().open) return true;
    plain.add(part, condition.terms().symbol("size", part.range(), sizeTraits));
    hasLongSize = true;
    return false;
  });
  return hasLongSize ? plain(condition) : Term();
}

Term withPlainDigits(Term condition, Traits sizeTraits) {
  constexpr std::size_t MaxDivisions = 12;
  struct Digits {
    Term dividend, divisor, quotient, remainder;
  };
  std::vector<Digits> all;
  bool areNested = false;
  visit(condition, [&](Term part) {
    if (!isSymbolicDivision(part) || part.node().open || !part.operand(0).has(~sizeTraits))
      return part.has(~sizeTraits);
    areNested |= isSymbolicDivision(part.operand(0));
    if (std::ranges::none_of(all, [&](const Digits &each) {
          return each.dividend == part.operand(0) && each.divisor == part.operand(1);
        }))
      all.push_back({part.operand(0), part.operand(1), {}, {}});
    return true;
  });
  if (!areNested || all.size() > MaxDivisions) return {};

  Terms &terms = condition.terms();
  Substitution plain;
  const auto unknownFor = [&](Term digit) {
    if (!isSymbolicDivision(digit)) return digit;
    const Term unknown = terms.symbol("digit", digit.range(), digit.traits());
    plain.add(digit, unknown);
    return unknown;
  };
  const Term zero = terms.constant(0);
  for (auto &[dividend, divisor, quotient, remainder] : all) {
    quotient = unknownFor(floorDiv(dividend, divisor));
    remainder = unknownFor(floorMod(dividend, divisor));
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto &[dividend, divisor, quotient, remainder] = all[index];
    Term facts = both(le(zero, remainder), lt(remainder, divisor));
    for (const Digits &other : std::span(all).first(index))
      if (other.divisor == divisor)
        facts =
            both(facts, either(either(ne(quotient, other.quotient), ne(remainder, other.remainder)),
                               eq(dividend, other.dividend)));
    condition = both(condition, either(le(divisor, zero), facts));
  }
  return plain(condition);
}

} // namespace hetcheck::symbolic
