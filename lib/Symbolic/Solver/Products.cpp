#include "Products.h"

#include "Conditions.h"

namespace hetcheck::symbolic {
namespace {

using Factoring = Products::Factoring;
using Kind = SplitKey::Kind;

/// Differences of digits are quadratic in number, so later digits take no part in them.
constexpr std::size_t MaxPairedDigits = 96;

Term withoutContent(Term term) {
  return dividedSummands(term, contentOf(term) * (firstSummand(term).coefficient < 0 ? -1 : 1), 0);
}

bool isDifference(Term digit) {
  return digit.op() == Op::Sum &&
         std::ranges::any_of(digit.coefficients(), [](Int k) { return k < 0; });
}

/// The largest monomial that divides every summand, which may be 1.
Term commonFactorOf(Term term) {
  Term common = term.terms().constant(1);
  for (const Term factor : factorsOf(firstSummand(term).monomial)) {
    const Term larger = common * factor;
    bool dividesAll = true;
    forEachSummand(term,
                   [&](Int, Term monomial) { dividesAll &= bool(cofactor(monomial, larger)); });
    if (dividesAll) common = larger;
  }
  return common;
}

void addFactoring(Term subject, Term radix, std::vector<Factoring> &factorings) {
  Polynomial sum(subject.terms());
  forEachSummand(subject, [&](Int k, Term monomial) {
    if (const Term rest = cofactor(monomial, radix)) sum.add(rest, k);
  });
  const Term slope = sum.build();
  if (slope.isConstant()) return;
  const Term digit = withoutContent(slope);
  if (digit.isConstant()) return;
  const Int scale = contentOf(slope) * (firstSummand(slope).coefficient < 0 ? -1 : 1);
  const Int origin = quotientOf(scale - 2 * slope.value(), 2 * scale);
  const auto add = [&](Term whole, Int at) {
    if (std::ranges::none_of(factorings, [&](const Factoring &known) {
          return known.radix == whole && known.digit == digit;
        }))
      factorings.push_back({whole, digit, whole * digit, at});
  };
  // A radix such as w + 2 is spread over several multiples of the digit.
  if (const Term whole = wholeMultiplesIn(subject, digit); whole.op() == Op::Sum) {
    const Int content = gcd(contentOf(whole), whole.value());
    if (summandCount(digit) > 1 && (summandCount(whole) > 1 || whole.value() != 0))
      add(dividedSummands(whole, content, whole.value() / content), 0);
  }
  if (const Term common = commonFactorOf(digit); !common.isConstant() && common != digit)
    addFactoring(subject, radix * common, factorings);
  add(radix, origin);
}

/// With the radix at least `least`, the product moves away from radix * origin as the digit does.
Split splitAround(Term radix, Term digit, Int origin, Int least, bool keepsProduct) {
  const Term zero = radix.terms().constant(0);
  const Term offset = digit - origin;
  const Term excess = radix - least;
  const Term isLarge = le(zero, excess);
  Split split;
  split.cases.push_back({.vanishing = offset});
  if (keepsProduct) split.cases[0].lemmas = {eq(radix * offset, zero)};
  for (const Term beyond : {offset - 1, -offset - 1})
    split.cases.push_back({{le(zero, beyond), isLarge}, {le(zero, excess * beyond)}});
  split.cases.push_back({{negation(isLarge)}});
  return split;
}

/// The values in a model of a Factoring's parts.
struct Sample {
  Int radix;
  Int digit;
  Int product;

  /// Whether the case of splitAround() that the model is in rules the model out.
  bool isRuledOut(Int origin) const {
    if (digit == origin) return product != times(radix, origin);
    const Int side = digit > origin ? 1 : -1;
    const Int sign = radix < 0 ? -1 : 1;
    const Int least = radix == 0 ? 0 : 1;
    const Int next = origin + side;
    return side * (sign * (product - times(next, radix)) - least * (digit - next)) < 0;
  }
};

std::optional<Split> splitIfNew(const Branch &branch, Term radix, Term digit, Int origin,
                                Int radixValue) {
  if (digit.isConstant()) return std::nullopt;
  if (radixValue < 0) radix = -radix;
  const Int least = radixValue == 0 ? 0 : 1;
  const SplitKey key{Kind::Product, radix - least, digit, origin};
  if (branch.hasMade(key)) return std::nullopt;
  Split split = splitAround(radix, digit, origin, least, true);
  split.keys = {key};
  return split;
}

} // namespace

const std::vector<Factoring> &Products::factoringsOf(Term subject) {
  const auto [entry, isNew] = factorings_.try_emplace(subject);
  std::vector<Factoring> &factorings = entry->second;
  if (!isNew) return factorings;
  std::vector<Term> factors;
  forEachSummand(subject, [&](Int, Term monomial) {
    if (monomial.op() != Op::Product) return;
    for (const Term factor : monomial.operands())
      if (std::ranges::find(factors, factor) == factors.end()) factors.push_back(factor);
  });
  for (const Term factor : factors) addFactoring(subject, factor, factorings);
  std::ranges::sort(factorings, std::greater(), [](const Factoring &factoring) {
    return std::tuple(summandCount(factoring.digit), factoring.radix.size(), ~factoring.radix.id());
  });
  return factorings;
}

std::optional<Split> Products::splitOnLeadingDigit(const Branch &branch) {
  for (const Branch::Fact &fact : branch.facts()) {
    if (fact.isLemma || !hasLow(fact.limits.values) || !hasHigh(fact.limits.values)) continue;
    const std::vector<Factoring> &factorings = factoringsOf(fact.subject);
    if (factorings.empty() || !isDifference(factorings[0].digit)) continue;
    auto [radix, digit, product, origin] = factorings[0];
    if (firstSummand(radix).coefficient < 0) radix = -radix;
    const SplitKey key{Kind::Product, radix - 1, digit, origin};
    if (branch.hasMade(key)) continue;
    Split split = splitAround(radix, digit, origin, 1, false);
    split.keys = {key};
    return split;
  }
  return std::nullopt;
}

std::optional<Split> Products::splitWhereWrong(const Branch &branch, const Model &model,
                                               bool atOrigin) {
  std::vector<std::pair<const Factoring *, Sample>> digits;
  const auto addDigitsOf = [&](Term subject) {
    for (const Factoring &part : factoringsOf(subject))
      digits.push_back({&part, {model(part.radix), model(part.digit), model(part.product)}});
  };
  for (const Branch::Fact &fact : branch.facts())
    if (!fact.isLemma || fact.limits.isPoint()) addDigitsOf(fact.subject);
  // Division by a constant has its row in the system without being a fact.
  for (const Term column : model.columns())
    if (column.op() == Op::Div && column.operand(1).isConstant()) addDigitsOf(column.operand(0));
  const auto alone = [&](bool isLong) -> std::optional<Split> {
    for (const auto &[part, sample] : digits) {
      const Int origin = atOrigin ? part->origin : sample.digit;
      if ((summandCount(part->digit) > 1) != isLong || !sample.isRuledOut(origin)) continue;
      if (auto split = splitIfNew(branch, part->radix, part->digit, origin, sample.radix))
        return split;
    }
    return std::nullopt;
  };
  if (auto split = alone(true)) return split;
  for (std::size_t i = 0; i < std::min(digits.size(), MaxPairedDigits); ++i)
    for (std::size_t j = 0; j < i; ++j) {
      const auto &[first, a] = digits[j];
      const auto &[second, b] = digits[i];
      if (first->radix != second->radix || first->digit == second->digit) continue;
      const Sample gap{a.radix, a.digit - b.digit, a.product - b.product};
      const Int origin = atOrigin ? 0 : gap.digit;
      if (!gap.isRuledOut(origin)) continue;
      if (auto split =
              splitIfNew(branch, first->radix, first->digit - second->digit, origin, a.radix))
        return split;
    }
  return atOrigin ? alone(false) : std::nullopt;
}

std::optional<Split> Products::splitOnSign(const Branch &branch, const Model &model) {
  return splitWhereWrong(branch, model, true);
}

std::optional<Split> Products::splitOnDigitValue(const Branch &branch, const Model &model) {
  std::optional<Split> split = splitWhereWrong(branch, model, false);
  if (split) split->isGuess = true;
  return split;
}

std::optional<Split> multiplyAnInequality(const Branch &branch, const Model &model) {
  for (const Branch::Fact &fact : branch.facts()) {
    if (fact.isLemma || summandCount(fact.subject) < 2) continue;
    for (const Term column : model.columns()) {
      const Term factor =
          column.op() == Op::Product ? cofactor(column, fact.subject.operands().back()) : Term();
      if (!factor || factor.isConstant() || model(factor) < 0 ||
          !std::ranges::all_of(fact.subject.operands(), [&](Term monomial) {
            return std::ranges::binary_search(model.columns(), monomial * factor, isOlder);
          }))
        continue;
      const Term zero = factor.terms().constant(0);
      const Term excess = factor - (model(factor) == 0 ? 0 : 1);
      const Interval limits = fact.limits.values;
      for (const Term slack : {hasLow(limits) ? fact.subject - limits.low : Term(),
                               hasHigh(limits) ? -fact.subject + limits.high : Term()}) {
        const SplitKey key{Kind::Multiple, slack, excess};
        if (!slack || model(slack * excess) >= 0 || branch.hasMade(key)) continue;
        return Split{{{{le(zero, excess)}, {le(zero, slack), le(zero, slack * excess)}},
                      {{lt(excess, zero)}},
                      {{lt(slack, zero)}}},
                     {key}};
      }
    }
  }
  return std::nullopt;
}

Term factorToFix(const Model &model, Traits sizeTraits) {
  Term best;
  const auto rank = [&](Term factor) {
    const bool isSize =
        factor.has(sizeTraits) && (factor.op() == Op::Symbol || !factor.has(~sizeTraits));
    return std::tuple(factor.op() != Op::Iterate && factor.op() != Op::Pow2, !isSize,
                      isSize && factor.op() != Op::Symbol,
                      factor.range().high - factor.range().low);
  };
  for (const Term column : model.columns()) {
    if (column.op() != Op::Product || model.isTrueTo(column)) continue;
    for (const Term factor : column.operands())
      if (!best || rank(factor) < rank(best)) best = factor;
  }
  return best;
}

} // namespace hetcheck::symbolic
