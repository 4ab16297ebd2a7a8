#include "Summaries.h"

#include <algorithm>

namespace hetcheck {
namespace {

bool isInput(const Launch &launch, Term value) {
  const auto load = std::ranges::find_if(launch.accesses, [&](const Access &access) {
    return access.kind == AccessKind::Read && access.value && access.value.op() == Op::Apply &&
           &access.value.declaration() == &value.declaration();
  });
  return load != launch.accesses.end() &&
         std::ranges::none_of(launch.accesses, [&](const Access &access) {
           return access.object == load->object && writes(access.kind);
         });
}

/// The outermost values from data that `term` uses.
std::vector<Term> dataIn(Term term) {
  std::vector<Term> values;
  visit(term, [&](Term part) {
    const bool isValue = (part.op() == Op::Apply || part.op() == Op::Symbol) &&
                         (part.declaration().traits & trait::Data);
    if (isValue) values.push_back(part);
    return !isValue && part.has(trait::Data);
  });
  return values;
}

/// What decides whether `access` is made, or lies behind a barrier, and does not decide `other`.
std::vector<Term> dataOfOwnTests(const Access &access, const Access &other) {
  std::vector<Term> tests = conjuncts(access.guard);
  std::erase_if(tests, [theirs = conjuncts(other.guard)](Term test) {
    return std::ranges::count(theirs, test) != 0;
  });
  for (const Summand &barrier : summandsOf(access.clocks[SharedClock] - other.clocks[SharedClock]))
    if (barrier.monomial.range().high == 1 &&
        contains(access.clocks[SharedClock], barrier.monomial))
      tests.push_back(barrier.monomial);
  std::vector<Term> values;
  for (const Term test : tests) std::ranges::copy(dataIn(test), std::back_inserter(values));
  return values;
}

bool isDecidedBySummary(const Launch &launch, const Access &access, const Access &other) {
  const std::vector<Term> theirs = dataOfOwnTests(other, access);
  return std::ranges::any_of(dataOfOwnTests(access, other), [&](Term value) {
    return !value.has(trait::Item) && !isInput(launch, value) &&
           std::ranges::any_of(theirs, [&](Term their) { return their != value; });
  });
}

} // namespace

bool mayExcludeEachOther(const Conflict &conflict) {
  const auto &[launch, pair, first, second, unordered, overlap, effort] = conflict;
  return pair.kind() == Pair::Kind::SameGroup &&
         (isDecidedBySummary(launch, first, second) || isDecidedBySummary(launch, second, first));
}

} // namespace hetcheck
