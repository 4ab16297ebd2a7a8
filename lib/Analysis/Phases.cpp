#include "Phases.h"

#include <algorithm>
#include <ranges>

namespace hetcheck {
namespace {

/// How many barriers on each side of an access are considered.
constexpr std::ptrdiff_t MaxCandidates = 16;

std::size_t commonLoops(const Step &a, const Step &b) {
  return std::ranges::mismatch(a.counters, b.counters).in1 - a.counters.begin();
}

} // namespace

const Phases::Bracket &Phases::bracketOf(const Access &access) {
  const auto [entry, isNew] = brackets_.try_emplace(&access);
  if (!isNew) return entry->second;
  const bool isShared = context_.object(access.object).space == Space::Shared;
  const auto nearestOf = [&](auto barriers) -> const Barrier * {
    for (const Barrier &barrier : barriers | std::views::take(MaxCandidates))
      if ((isShared ? barrier.fencesShared : barrier.fencesGlobal) &&
          commonLoops(barrier, access) == barrier.counters.size() &&
          assuming(barrier.guard, access.guard).is(1))
        return &barrier;
    return nullptr;
  };
  const std::span<const Barrier> all = launch_.barriers;
  const auto earlier = static_cast<std::size_t>(
      std::ranges::lower_bound(all, access.order, {}, &Barrier::order) - all.begin());
  return entry->second = {nearestOf(all.first(earlier) | std::views::reverse),
                          nearestOf(all.subspan(earlier))};
}

Phases::Meeting Phases::meetingOf(const Access &first, const Access &second) {
  const std::size_t common = commonLoops(first, second);
  if (first.flight != Flight::None || second.flight != Flight::None) return {.common = common};
  // A barrier in a loop's body that follows the one, or precedes the other, parts the iterations.
  const auto parted = [&](const Access &earlier, const Access &later) {
    std::size_t depth = 0;
    for (const Barrier *barrier : {bracketOf(earlier).after, bracketOf(later).before})
      if (barrier) depth = std::max(depth, barrier->counters.size());
    return std::min(depth, common);
  };
  const Access *a = first.order <= second.order ? &first : &second;
  const Access *b = a == &first ? &second : &first;
  const Barrier *afterA = bracketOf(*a).after;
  const Barrier *beforeB = bracketOf(*b).before;
  const bool liesBetween =
      (afterA && afterA->order < b->order) || (beforeB && beforeB->order > a->order);
  return {parted(first, second), parted(second, first), common, !liesBetween};
}

} // namespace hetcheck
