// And and Or. Only And is simplified: an Or is the negation of the And of negations.
#include "Conditions.h"

namespace hetcheck {
using namespace symbolic;
namespace {

/// How deep into And and Or an implication is sought.
constexpr int MaxDepth = 2;
/// Simplifying each Or by its neighbours is quadratic, so a longer And is left as it is.
constexpr std::size_t MaxNeighbours = 64;

/// The positive constant by which `quotient` divides `dividend`, or else 0.
Int divisorBetween(Term quotient, Term dividend) {
  return quotient.op() == Op::Div && quotient.operand(0) == dividend
             ? quotient.operand(1).constant().value_or(0)
             : 0;
}

//   if (threadIdx.x / 128 == 2) for (int i = threadIdx.x - 256; i < 64; i += 128)
bool impliesPlainly(Term fact, Term condition) {
  if (fact == condition) return true;
  if (!isComparison(fact) || !isComparison(condition)) return false;
  const Term own(fact.node().subject);
  const Term other(condition.node().subject);
  const Int coarser = divisorBetween(own, other);
  const Int finer = divisorBetween(other, own);
  if (own != other && coarser == 0 && finer == 0) return false;
  Bound known = boundOf(fact);
  const Bound wanted = boundOf(condition);
  if (known.excluded) return false;
  if (coarser != 0) known.values = plus(times(known.values, coarser), {0, coarser - 1});
  if (finer != 0) known.values = quotientRange(known.values, {finer, finer});
  return wanted.excluded ? !holds(known.values, wanted.values.low)
                         : isWithin(known.values, wanted.values);
}

bool impliesWithin(std::span<const Term> facts, Term condition, int depth) {
  if (std::ranges::any_of(facts, [&](Term fact) { return impliesPlainly(fact, condition); }))
    return true;
  if (depth == 0 || isComparison(condition)) return false;
  const auto follows = [&](Term part) { return impliesWithin(facts, part, depth - 1); };
  return condition.op() == Op::And ? std::ranges::all_of(condition.operands(), follows)
                                   : std::ranges::any_of(condition.operands(), follows);
}

std::vector<Term> opposites(std::span<const Term> conditions) {
  std::vector<Term> result(conditions.size());
  std::ranges::transform(conditions, result.begin(), negation);
  return result;
}

/// The And of `parts`, with no simplification.
Term conjunctionNode(Terms &terms, std::vector<Term> parts) {
  if (parts.size() < 2) return parts.empty() ? terms.constant(1) : plain(parts[0]);
  std::ranges::sort(parts, isOlder);
  const auto [node, isNew] = terms.storage().intern({Op::And, parts});
  if (!isNew) return Term(node);
  parts = opposites(parts);
  std::ranges::sort(parts, isOlder);
  Node *other = terms.storage().intern({Op::Or, parts}).first;
  node->range = other->range = {0, 1};
  node->partner = other;
  other->partner = node;
  return Term(node);
}

class Conjunction {
public:
  /// Starts from a condition that is already simplified.
  explicit Conjunction(Term first) : terms_(first.terms()), possible_(!first.is(0)) {
    if (!first.isConstant()) parts_ = conjuncts(first);
  }

  void add(Term condition) {
    if (condition.isConstant())
      possible_ &= !condition.is(0);
    else
      for (const Term part : partsOf(condition, Op::And)) addPart(part);
  }

  Term build() {
    for (int round = 0; round < 16 && possible_ && simplifyAnOr();) ++round;
    return possible_ ? conjunctionNode(terms_, std::move(parts_)) : terms_.constant(0);
  }

private:
  void addPart(Term part) {
    if (!possible_ || impliesWithin(parts_, part, 0)) return;
    possible_ = !impliesWithin(parts_, opposite(part), 0);
    std::erase_if(parts_, [&](Term old) { return impliesPlainly(part, old); });
    parts_.push_back(part);
  }

  /// `choice` without the alternatives that the parts rule out, nor what they make needless.
  Term narrowed(Term choice) const {
    if (implies(parts_, choice)) return terms_.constant(1);
    std::vector<Term> left;
    for (const Term alternative : choice.operands()) {
      if (implies(parts_, opposite(alternative))) continue;
      left.push_back(alternative);
      if (alternative.op() != Op::And) continue;
      std::vector<Term> needed = conjuncts(alternative);
      if (std::erase_if(needed, [&](Term part) { return impliesWithin(parts_, part, 0); }) != 0)
        left.back() = conjunctionNode(terms_, std::move(needed));
    }
    return std::ranges::equal(left, choice.operands()) ? choice : anyOf(terms_, left);
  }

  bool simplifyAnOr() {
    if (parts_.size() < 2 || parts_.size() > MaxNeighbours) return false;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Term choice = parts_[i];
      if (choice.op() != Op::Or) continue;
      parts_.erase(parts_.begin() + i);
      const Term simpler = narrowed(choice);
      if (simpler != choice) {
        add(simpler);
        return true;
      }
      parts_.insert(parts_.begin() + i, choice);
    }
    return false;
  }

  Terms &terms_;
  std::vector<Term> parts_;
  bool possible_;
};

Term disjunction(Term a, Term b) {
  // Taking out what both sides imply gives back the path condition from before a branch.
  std::vector<Term> shared;
  std::ranges::set_intersection(partsOf(a, Op::And), partsOf(b, Op::And),
                                std::back_inserter(shared), isOlder);
  // What is in both has been simplified, and to do that again would be quadratic.
  if (shared.size() <= MaxNeighbours) shared.clear();
  std::vector<Term> common;
  if (!shared.empty()) common.push_back(conjunctionNode(a.terms(), shared));
  const auto withoutCommon = [&](Term side, Term other) {
    std::vector<Term> own;
    for (const Term part : partsOf(side, Op::And))
      if (!std::ranges::binary_search(shared, part, isOlder))
        (implies(other, part) ? common : own).push_back(part);
    return conjunctionNode(side.terms(), std::move(own));
  };
  const std::array rests{withoutCommon(a, b), withoutCommon(b, a)};
  common.push_back(anyOf(a.terms(), rests));
  return common.size() == 1 ? common[0] : allOf(a.terms(), common);
}

} // namespace

bool symbolic::implies(std::span<const Term> facts, Term condition) {
  return impliesWithin(facts, condition, MaxDepth);
}

Term allOf(Terms &terms, std::span<const Term> conditions) {
  if (conditions.empty()) return terms.constant(1);
  Conjunction all(truth(conditions[0]));
  for (const Term condition : conditions.subspan(1)) all.add(truth(condition));
  return all.build();
}

// The parts that stay have been compared with each other already, and there may be hundreds.
Term symbolic::replaceConjuncts(Term all, std::span<const Term> parts) {
  constexpr std::size_t Few = 16;
  if (parts.size() <= Few) return allOf(all.terms(), parts);
  std::vector<Term> kept;
  std::vector<Term> changed{Term()};
  for (std::size_t index = 0; index < parts.size(); ++index)
    (parts[index] == all.operand(index) ? kept : changed).push_back(parts[index]);
  changed.front() = conjunctionNode(all.terms(), std::move(kept));
  return allOf(all.terms(), changed);
}

Term symbolic::anyOf(Terms &terms, std::span<const Term> conditions) {
  return negation(allOf(terms, opposites(conditions)));
}

Term both(Term a, Term b) {
  if (b.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.is(0) ? plain(a) : truth(b);
  return remembered(Builder::Both, a, b, [&] { return allOf(a.terms(), std::array{a, b}); });
}

Term either(Term a, Term b) {
  a = truth(a);
  b = truth(b);
  if (b.isConstant()) std::swap(a, b);
  if (a.isConstant()) return a.is(0) ? b : a;
  return remembered(Builder::Either, a, b, [&] { return disjunction(a, b); });
}

std::vector<Term> conjuncts(Term condition) {
  if (condition.is(1)) return {};
  const auto parts = partsOf(condition, Op::And);
  return {parts.begin(), parts.end()};
}

Term keepConjuncts(Term condition, const std::function<bool(Term)> &isKept) {
  std::vector<Term> parts = conjuncts(condition);
  std::erase_if(parts, std::not_fn(isKept));
  if (parts.size() > MaxNeighbours) return conjunctionNode(condition.terms(), std::move(parts));
  return allOf(condition.terms(), parts);
}

} // namespace hetcheck
