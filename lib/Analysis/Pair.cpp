#include "hetcheck/Analysis/Pair.h"

namespace hetcheck {

Pair::Pair(Context &context, const Launch &launch, Kind kind, bool inStep, bool isOneItem)
    : context_(context), launch_(launch), kind_(kind), isOneItem_(isOneItem) {
  std::set<std::uint32_t> renamed;
  const auto rename = [&](Term symbol) {
    if (symbol.isConstant() || !renamed.insert(symbol.id()).second) return;
    rename_.add(symbol, context.twinOf(symbol));
  };
  if (!isOneItem)
    for (const Term id : launch.localId) rename(id);
  if (kind == Kind::OtherGroups)
    for (const Term id : launch.groupId) rename(id);
  if (!inStep)
    for (const Access &access : launch.accesses)
      for (const Term counter : access.counters) rename(counter);
  Term differ = context.terms().constant(isOneItem);
  for (const Term id : kind == Kind::SameGroup ? launch.localId : launch.groupId)
    differ = either(differ, ne(id, second(id)));
  exists_ = both(differ, both(launch.facts, second(launch.facts)));
}

Term Pair::shareTile(unsigned width) {
  if (kind_ == Kind::OtherGroups) return context_.terms().constant(0);
  const Term tile = floorDiv(launch_.linearLocalId(), context_.terms().constant(width));
  return eq(tile, second(tile));
}

Term Pair::shareCluster() {
  Term same = context_.terms().constant(1);
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Term cluster = floorDiv(launch_.groupId[axis], launch_.clusterSize[axis]);
    same = both(same, eq(cluster, second(cluster)));
  }
  return same;
}

Term Pair::ticketFacts(Term condition) {
  Term facts = context_.terms().constant(1);
  if (!condition.has(trait::Ticket)) return facts;
  for (const Ticket &mine : launch_.tickets) {
    const bool isPerGroup = context_.object(objectAt(mine.address.value())).space == Space::Shared;
    if ((isPerGroup && kind_ == Kind::OtherGroups) || !contains(condition, mine.value)) continue;
    for (const Ticket &other : launch_.tickets) {
      const Term theirs = second(other.value);
      if (theirs == mine.value || !contains(condition, theirs)) continue;
      const Term apart = either(le(mine.value + mine.amount, theirs),
                                le(theirs + second(other.amount), mine.value));
      facts = both(facts, either(ne(mine.address, second(other.address)), apart));
    }
  }
  return facts;
}

} // namespace hetcheck
