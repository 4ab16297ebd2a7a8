#include "hetcheck/Analysis/Weights.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// Null unless all factors of `divisor`, which may be null for 1, are among those of `monomial`.
Term without(Term monomial, Term divisor) {
  if (!divisor) return monomial;
  std::vector<Term> factors = factorsOf(monomial);
  for (const Term factor : factorsOf(divisor)) {
    const auto found = std::ranges::find(factors, factor);
    if (found == factors.end()) return {};
    factors.erase(found);
  }
  Term rest = monomial.terms().constant(1);
  for (const Term factor : factors) rest = rest * factor;
  return rest;
}

} // namespace

Summand leadOf(Term term) {
  const std::vector<Summand> summands = summandsOf(term);
  if (summands.empty()) return {term.value(), {}};
  return *std::ranges::min_element(summands, {}, [](const Summand &summand) {
    return std::pair(-static_cast<int>(factorsOf(summand.monomial).size()), summand.monomial.id());
  });
}

std::vector<Weighted> weightsOf(Term term) {
  std::vector<Weighted> parts;
  for (const auto &[coefficient, monomial] : summandsOf(term)) {
    if (!monomial.has(trait::Varying)) continue;
    Weighted part{term.terms().constant(1), term.terms().constant(coefficient)};
    for (const Term factor : factorsOf(monomial)) {
      Term &side = factor.has(trait::Varying) ? part.varying : part.weight;
      side = side * factor;
    }
    const auto same = std::ranges::find(parts, part.varying, &Weighted::varying);
    if (same == parts.end())
      parts.push_back(part);
    else
      same->weight = same->weight + part.weight;
  }
  return parts;
}

Division divide(Term dividend, Term divisor) {
  const Summand lead = leadOf(divisor);
  Term quotient = dividend.terms().constant(0);
  if (lead.coefficient == 0) return {quotient, dividend};
  if (!lead.monomial) quotient = quotient + dividend.value() / lead.coefficient;
  for (const auto &[coefficient, monomial] : summandsOf(dividend))
    if (const Term rest = without(monomial, lead.monomial);
        rest && coefficient % lead.coefficient == 0)
      quotient = quotient + rest * (coefficient / lead.coefficient);
  return {quotient, dividend - quotient * divisor};
}

bool looksPositive(Term term) { return leadOf(term).coefficient > 0; }

} // namespace hetcheck
