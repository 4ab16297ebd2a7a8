// Which members of a struct a work-item uses after it has loaded the whole of it.
#include "hetcheck/Machine/Machine.h"

namespace hetcheck {
namespace {

/// Copies that are followed into one variable.
constexpr std::size_t MaxCopies = 16;

} // namespace

void Machine::noteWholeLoad(const Target &into, Int size) {
  if (!launch_ || !isLive() || launch_->accesses.empty()) return;
  std::vector<WholeLoad> &held = kernel_.wholeLoads[into.object];
  std::erase_if(held, [&](const WholeLoad &load) { return !accessOf(load); });
  if (held.size() < MaxCopies)
    held.push_back(
        {launch_->accesses.size() - 1, launch_->accesses.back().order, into.offset.value(), size});
}

Access *Machine::accessOf(const WholeLoad &load) const {
  std::vector<Access> &accesses = launch_->accesses;
  const bool isKept = load.index < accesses.size() && accesses[load.index].order == load.order;
  return isKept ? &accesses[load.index] : nullptr;
}

void Machine::noteUse(const Target &from, Term size, const Target *copiedTo) {
  const auto found = kernel_.wholeLoads.find(from.object);
  if (!launch_ || found == kernel_.wholeLoads.end()) return;
  const Interval start = from.offset.range();
  const Int end = size ? start.high + size.range().high : Unbounded;
  const bool isExact = copiedTo && from.offset.isConstant() && copiedTo->offset.isConstant();
  std::vector<WholeLoad> moved;
  for (WholeLoad load : found->second) {
    const Interval part{std::max(start.low, load.offset) - load.offset,
                        std::min(end, load.offset + load.size) - load.offset - 1};
    Access *access = part.low <= part.high ? accessOf(load) : nullptr;
    if (!access) continue;
    if (isExact && part.high - part.low + 1 == load.size) {
      load.offset += copiedTo->offset.value() - start.low;
      moved.push_back(load);
    } else if (std::ranges::none_of(access->usedParts, [&](Interval known) {
                 return known.low <= part.low && part.high <= known.high;
               })) {
      access->usedParts.push_back(part);
    }
  }
  for (const WholeLoad &load : moved)
    if (std::vector<WholeLoad> &held = kernel_.wholeLoads[copiedTo->object];
        held.size() < MaxCopies)
      held.push_back(load);
}

} // namespace hetcheck
