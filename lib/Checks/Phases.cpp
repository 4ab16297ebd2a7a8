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
  if (!isNew || access.isAsynchronous) return entry->second;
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

std::optional<std::size_t> Phases::loopsInStep(const Access &a, const Access &b) {
  if (a.order > b.order) return loopsInStep(b, a);
  if (a.isAsynchronous || b.isAsynchronous) return 0;
  const Bracket &ofA = bracketOf(a);
  const Bracket &ofB = bracketOf(b);
  // A barrier in a loop's body that follows the one, or precedes the other, parts the iterations.
  const auto depthOf = [](const Barrier *barrier) {
    return barrier ? barrier->counters.size() : 0;
  };
  const std::size_t parted = std::min(std::max(depthOf(ofA.after), depthOf(ofB.before)),
                                      std::max(depthOf(ofB.after), depthOf(ofA.before)));
  const std::size_t common = commonLoops(a, b);
  if (parted < common) return parted;
  const bool liesBetween =
      (ofA.after && ofA.after->order < b.order) || (ofB.before && ofB.before->order > a.order);
  return liesBetween ? std::nullopt : std::optional(common);
}

} // namespace hetcheck
