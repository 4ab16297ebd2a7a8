// What would mend a race.
#include "Races.h"
#include "hetcheck/Analysis/HiddenOrder.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// The first store after `data` that another group may poll.
const Access *flagAfter(const Launch &launch, const Access &data) {
  const auto flag = std::ranges::find_if(launch.accesses, [&](const Access &each) {
    return each.order > data.order && each.object != data.object && writes(each.kind) &&
           (isAtomic(each.kind) || each.isVolatile);
  });
  return flag == launch.accesses.end() ? nullptr : &*flag;
}

} // namespace

void prescribeForRace(Finding &finding, Context &context, const Conflict &conflict,
                      bool isFirstEarlier) {
  using Reach = remedy::Barrier::Reach;
  const auto &[launch, pair, first, second, unordered, overlap] = conflict;
  const Access &earlier = isFirstEarlier ? first : second;
  const Access &later = isFirstEarlier ? second : first;
  if (first.endsGroup || second.endsGroup)
    prescribe(finding, remedy::Barrier{&launch, first.endsGroup ? &second : &first, nullptr,
                                       Reach::Cluster});
  else if (const Access *signal = unfencedSignal(conflict))
    prescribe(finding, remedy::Fence{signal->site});
  else if (const Access *flag = later.afterSpin ? flagAfter(launch, earlier) : nullptr;
           flag && pair.kind() == Pair::Kind::OtherGroups)
    prescribe(finding, remedy::Fence{flag->site});
  else if (first.peer || second.peer)
    prescribe(finding, remedy::Barrier{&launch, &earlier, &later, Reach::Cluster});
  else if ((isAtomic(first.kind) && isAtomic(second.kind)) ||
           (&first == &second && accumulates(launch, first)))
    prescribe(finding, remedy::Atomic{&launch, &first});
  else if (const Access *early = earlySignal(conflict))
    prescribe(finding, remedy::Barrier{&launch, &earlier, early});
  else if (launch.isRegion && !launch.hasGroups && !writes(second.kind))
    prescribe(finding, remedy::Sequence{earlier.site});
  // Stores of one statement that a barrier separates still overwrite each other.
  else if (pair.kind() == Pair::Kind::SameGroup && (first.site != second.site || first.byLibrary))
    prescribe(finding,
              remedy::Barrier{&launch, &earlier, &later,
                              staysInWarp(context, conflict) ? Reach::Warp : Reach::Group});
}

} // namespace hetcheck
