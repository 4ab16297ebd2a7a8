// overlapping-write: two work-items store to the same bytes, and nothing orders them.
#include "Conflicts.h"
#include "KernelChecks.h"

#include <fmt/format.h>

namespace hetcheck {
namespace {

/// The condition for the order of the two stores to matter.
Term valuesDiffer(const Conflict &conflict) {
  const Access &first = conflict.first;
  const Access &second = conflict.second;
  Terms &terms = first.offset.terms();
  if (first.kind != AccessKind::Write || second.kind != AccessKind::Write || !first.value ||
      !second.value)
    return terms.constant(1);
  // What comes from code that was not understood may well be the same for all.
  const Traits traits = first.value.traits() | second.value.traits();
  if ((traits & trait::Lost) && !conflict.launch.gaps.empty()) return terms.constant(0);
  const Term differ = ne(first.value, conflict.pair.second(second.value));
  // Equal wide values that overlap in part put different bytes in the part.
  if (first.value.isConstant() || first.size.is(1)) return differ;
  return either(differ, ne(first.offset, conflict.pair.second(second.offset)));
}

} // namespace

std::set<Place> checkOverlappingWrite(Context &context, const Launch &launch) {
  std::set<Place> reported;
  const auto isWanted = [&](const Access &first, const Access &second) {
    return writes(second.kind) && first.order <= second.order &&
           !(first.byLibrary && second.byLibrary && first.value == second.value) &&
           !reported.contains(second.site->place);
  };
  findConflicts(context, launch, isWanted, [&](const Conflict &conflict) {
    const Evidence evidence =
        conflict.examine(context, valuesDiffer(conflict),
                         "storing the same value is taken for a race", Question::Bounds::AlsoTiny);
    if (!evidence.isFound()) return;
    const Place &place = conflict.second.site->place;
    Finding finding{"overlapping-write", Confidence::Certain, place,
                    fmt::format("{} and {} both write {}", conflict.firstItem(evidence),
                                conflict.secondItem(evidence),
                                conflict.element(context, evidence))};
    if (conflict.first.site->place != place)
      finding.notes.push_back({conflict.first.site->place,
                               fmt::format("{} writes it here", conflict.firstItem(evidence)),
                               true});
    conflict.addContext(finding, context, evidence);
    if (finding.confidence == Confidence::Certain) reported.insert(place);
    context.report(launch, std::move(finding));
  });
  return reported;
}

} // namespace hetcheck
