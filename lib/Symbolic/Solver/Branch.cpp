#include "Branch.h"

#include "Conditions.h"

namespace hetcheck::symbolic {
namespace {

/// The cost of rebuilding `term`, whose size counts shared parts many times over.
std::uint64_t rebuildingCost(Term term) { return 40 * std::min<std::uint64_t>(term.size(), 400); }

constexpr std::size_t MaxDifferences = 24;

bool isDivision(Term term) { return term.op() == Op::Div || term.op() == Op::Mod; }

/// 1 or -1 if a + that * b cancels a multiple of a quotient and also a remainder, and otherwise 0.
Int cancellingSign(Term a, Term b) {
  for (const Int sign : {1, -1}) {
    bool cancelsMultiple = false;
    bool cancelsRemainder = false;
    forEachSummand(a, [&](Int k, Term monomial) {
      if (coefficientIn(b, monomial) != -sign * k) return;
      cancelsRemainder |= monomial.op() == Op::Mod;
      cancelsMultiple |=
          monomial.op() == Op::Product && std::ranges::any_of(monomial.operands(), isDivision);
    });
    if (cancelsMultiple && cancelsRemainder) return sign;
  }
  return 0;
}

} // namespace

Term wholeMultiplesIn(Term term, Term divisor) {
  const Summand lead = firstSummand(divisor);
  Polynomial multiples(term.terms());
  forEachSummand(term, [&](Int k, Term monomial) {
    const Term factor = cofactor(monomial, lead.monomial);
    if (!factor || !divides(lead.coefficient, k)) return;
    const Int scale = k / lead.coefficient;
    bool isWhole = true;
    forEachSummand(divisor, [&](Int own, Term other) {
      isWhole = isWhole && coefficientIn(term, other * factor) == times(own, scale);
    });
    if (isWhole) multiples.add(factor, scale);
  });
  return multiples.build();
}

void Branch::refute(Reasons reasons) {
  refutation_ = std::min(reasons, refutation_.value_or(reasons));
}

void Branch::addCondition(Term condition, Reasons reasons, bool isLemma) {
  budget_->spendSteps(20 + choices_.size());
  if (condition.isConstant()) {
    if (condition.is(0)) refute(reasons);
    return;
  }
  if (condition.op() == Op::And) {
    for (const Term part : condition.operands()) addCondition(part, reasons, isLemma);
    return;
  }
  if (isComparison(condition))
    if (const Bound bound = boundOf(condition); !bound.excluded)
      return addFact({bound.subject, {bound.values, reasons, reasons}, isLemma});
  if (std::ranges::find(choices_, condition, &Choice::condition) == choices_.end())
    choices_.push_back({condition, reasons});
}

void Branch::addFact(Fact fact) {
  budget_->spendSteps(20 + facts_.size());
  auto &[subject, limits, isLemma, isLink] = fact;
  while (!subject.isConstant()) {
    const Int content = contentOf(subject) * (firstSummand(subject).coefficient < 0 ? -1 : 1);
    if (content == 1 && subject.value() == 0) break;
    limits = limits.shifted(-subject.value()).divided(content);
    if (isEmpty(limits.values)) return refute(limits.reasons());
    subject = dividedSummands(subject, content, 0);
  }
  const Interval range = subject.range();
  if (range.low > limits.values.high) return refute(limits.highReasons);
  if (range.high < limits.values.low) return refute(limits.lowReasons);
  if (subject.isConstant() || (isWithin(range, limits.values) && !limits.isPoint())) return;

  auto known = std::ranges::find(facts_, subject, &Fact::subject);
  if (known == facts_.end()) known = facts_.insert(known, {subject, {}, isLemma});
  known->limits.tighten(limits);
  known->isLemma &= isLemma;
  known->isLink |= isLink;
  if (isEmpty(known->limits.values)) return refute(known->limits.reasons());
  // The subject's own range shows in the limits only where it makes them an equation.
  Limits &kept = known->limits;
  kept.tighten({range});
  if (kept.isPoint()) return;
  if (kept.values.low == range.low) kept.values.low = -Unbounded;
  if (kept.values.high == range.high) kept.values.high = Unbounded;
}

template <typename Rewrite> void Branch::rewriteFacts(Rewrite &&rewrite, Reasons reasons) {
  std::vector<Fact> changed;
  std::erase_if(facts_, [&](const Fact &fact) {
    budget_->spendSteps(20);
    const Term subject = rewrite(fact);
    if (subject == fact.subject) return false;
    budget_->spendSteps(rebuildingCost(fact.subject));
    changed.push_back({subject, fact.limits.shifted(0, reasons), fact.isLemma, fact.isLink});
    return true;
  });
  for (const Fact &fact : changed) addFact(fact);
}

void Branch::substituteAll(Substitution substitution, Reasons reasons) {
  rewriteFacts([&](const Fact &fact) { return substitution(fact.subject); }, reasons);
  for (const Choice &choice : std::exchange(choices_, {})) {
    const Term condition = substitution(choice.condition);
    if (condition != choice.condition) budget_->spendSteps(rebuildingCost(choice.condition));
    addCondition(truth(condition), choice.reasons | (condition == choice.condition ? 0 : reasons),
                 false);
  }
}

void Branch::replace(Term atom, Term replacement, Reasons reasons) {
  Substitution substitution;
  substitution.add(atom, replacement);
  substituteAll(std::move(substitution), reasons);
  addFact({atom - replacement, {{0, 0}, reasons, reasons}, true, true});
}

/// Substitutes an equation that makes an atom a constant, or an older atom plus a constant.
bool Branch::substituteAnEquation() {
  for (Fact &fact : facts_) {
    if (fact.isLink || !fact.limits.isPoint() || summandCount(fact.subject) > 2) continue;
    const std::vector<Summand> summands = summandsOf(fact.subject);
    const auto [k, atom] = summands.back();
    if (magnitude(k) != 1 || atom.op() == Op::Product || summands[0].monomial.op() == Op::Product)
      continue;
    fact.isLink = true;
    if (atom == fact.subject && atom.op() == Op::Mod && atom.operand(0).op() == Op::Symbol &&
        atom.operand(1).isConstant()) {
      // Writing a size as a multiple lets the products that it is in be seen as multiples too.
      const Term whole = floorDiv(atom.operand(0), atom.operand(1)) * atom.operand(1);
      replace(atom.operand(0), whole + fact.limits.values.low, fact.limits.reasons());
      return true;
    }
    const Term rest = fact.subject - atom * k;
    replace(atom, (rest - fact.limits.values.low) * -k, fact.limits.reasons());
    return true;
  }
  return false;
}

/// Makes two facts of one such as 0 <= 32 * a + b < 4, where b is too small to carry into a.
bool Branch::separateDigits() {
  for (auto fact = facts_.begin(); fact != facts_.end(); ++fact) {
    if (fact->isLemma || fact->subject.op() != Op::Sum || !hasLow(fact->limits.values) ||
        !hasHigh(fact->limits.values))
      continue;
    for (const Int coefficient : fact->subject.coefficients()) {
      const Int radix = magnitude(coefficient);
      if (radix == 1) continue;
      budget_->spendSteps(4 * summandCount(fact->subject));
      Interval reach = fact->limits.values;
      forEachSummand(fact->subject, [&](Int k, Term monomial) {
        if (!divides(radix, k)) reach = plus(reach, times(monomial.range(), -k));
      });
      const Reasons reasons = fact->limits.reasons();
      const Limits upperLimits = Limits{reach, reasons, reasons}.divided(radix);
      if (!upperLimits.isPoint()) continue;
      Polynomial upper(fact->subject.terms());
      Polynomial lower(fact->subject.terms());
      forEachSummand(fact->subject, [&](Int k, Term monomial) {
        divides(radix, k) ? upper.add(monomial, k / radix) : lower.add(monomial, k);
      });
      const Limits lowerLimits =
          fact->limits.shifted(times(-radix, upperLimits.values.low), reasons);
      facts_.erase(fact);
      addFact({upper.build(), upperLimits});
      addFact({lower.build(), lowerLimits});
      return true;
    }
  }
  return false;
}

/// Adds the difference of two equations that share a product, such as those of two divisions with
/// the same quotient and remainder.
bool Branch::subtractEquations() {
  const auto isUsable = [](const Fact &fact) {
    return !fact.isLemma && fact.limits.isPoint() && summandCount(fact.subject) > 2;
  };
  if (count(SplitKey::Kind::Difference) >= MaxDifferences) return false;
  for (std::size_t i = 0; i < facts_.size(); ++i)
    for (std::size_t j = 0; j < i && isUsable(facts_[i]); ++j) {
      const Fact &a = facts_[i];
      const Fact &b = facts_[j];
      const SplitKey key{SplitKey::Kind::Difference, a.subject, b.subject};
      const Int sign = isUsable(b) ? cancellingSign(a.subject, b.subject) : 0;
      if (sign == 0 || hasMade(key)) continue;
      made_.push_back(key);
      addFact({a.subject + b.subject * sign,
               a.limits.shifted(sign * b.limits.values.low, b.limits.reasons())});
      return true;
    }
  return false;
}

void Branch::assume(const Case &assumed, Reasons reasons) {
  if (const Term decided = assumed.decided) {
    Substitution substitution;
    substitution.add(decided, decided.terms().constant(1));
    substitution.add(opposite(decided), decided.terms().constant(0));
    substituteAll(std::move(substitution), reasons);
    addCondition(decided, reasons, false);
  }
  if (const Term zero = assumed.vanishing) {
    const auto withoutMultiples = [&](const Fact &fact) {
      const Term multiples = wholeMultiplesIn(fact.subject, zero);
      return multiples.isConstant() ? fact.subject : fact.subject - multiples * zero;
    };
    rewriteFacts(withoutMultiples, reasons);
    addFact({zero, {{0, 0}, reasons, reasons}});
  }
  if (assumed.atom) replace(assumed.atom, assumed.replacement, reasons);
  for (const Term condition : assumed.conditions) addCondition(condition, reasons, false);
  for (const Term lemma : assumed.lemmas) addCondition(lemma, reasons, true);
  while (!refutation_ && !budget_->isSpent() &&
         (substituteAnEquation() || separateDigits() || subtractEquations())) {
  }
}

bool Branch::states(Term condition) const {
  if (condition.op() != Op::NonNegative) return false;
  const Bound bound = boundOf(condition);
  const auto fact = std::ranges::find(facts_, bound.subject, &Fact::subject);
  return fact != facts_.end() &&
         isWithin(meet(fact->limits.values, bound.subject.range()), bound.values);
}

Reasons Branch::note(const Split &split) {
  made_.insert(made_.end(), split.keys.begin(), split.keys.end());
  guesses_ += split.isGuess;
  const auto settled = std::ranges::find(choices_, split.choice, &Choice::condition);
  if (settled == choices_.end()) return 0;
  const Reasons reasons = settled->reasons;
  choices_.erase(settled);
  return reasons;
}

} // namespace hetcheck::symbolic
