#include "Bundle.h"

#include <algorithm>

namespace hetcheck {
namespace {

Term commonPart(Term a, Term b) {
  if (a == b) return a;
  const std::vector<Term> others = conjuncts(b);
  return keepConjuncts(a, [&](Term part) { return std::ranges::count(others, part) != 0; });
}

} // namespace

Bundle::Bundle(const Access &first)
    : hull_(first), isPlain_(!first.offset.has(trait::Lost | trait::Data | trait::Ticket)) {
  visit(first.offset, [&](Term part) { return isPlain_ &= part.op() != Op::Iterate; });
  add(first);
}

void Bundle::add(const Access &access) {
  members_.push_back(&access);
  byConstant_.emplace(access.offset.value(), &access);
  widest_ = std::max(widest_, access.size.range().high);
  const Int low = std::min(hull_.offset.value(), access.offset.value());
  const Int high = std::max(hull_.offset.value() + hull_.size.value(),
                            access.offset.value() + access.size.value());
  hull_.offset = hull_.offset + (low - hull_.offset.value());
  hull_.size = hull_.size + (high - low - hull_.size.value());
  hull_.guard = commonPart(hull_.guard, access.guard);
  if (writes(access.kind) && (!writes(hull_.kind) || !isAtomic(access.kind)))
    hull_.kind = AccessKind::Write;
}

std::vector<const Access *> Bundle::near(const Access &access, Interval distance) const {
  const Int start = access.offset.value();
  const Int end = start + std::max<Int>(access.size.range().high, 1);
  const auto last = byConstant_.lower_bound(end - distance.low);
  std::vector<const Access *> found;
  for (auto each = byConstant_.upper_bound(start - widest_ - distance.high); each != last; ++each)
    found.push_back(each->second);
  std::ranges::sort(found);
  return found;
}

} // namespace hetcheck
