// What would mend a race.
#include "Races.h"
#include "hetcheck/Analysis/HiddenOrder.h"

namespace hetcheck {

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
  else if (pair.kind() == Pair::Kind::SameGroup && first.site != second.site)
    prescribe(finding,
              remedy::Barrier{&launch, &earlier, &later,
                              staysInWarp(context, conflict) ? Reach::Warp : Reach::Group});
}

} // namespace hetcheck
