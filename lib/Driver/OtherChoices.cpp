#include "OtherChoices.h"

#include "hetcheck/Report/Report.h"
#include "hetcheck/Verdict/Ledger.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

bool isCertain(const Finding *finding) {
  return finding && finding->confidence == Confidence::Certain;
}

/// A loop with a barrier is written to be run.
///   for (int step = 1; step < ROWS; step *= 2) {
///     ...   barrier(CLK_LOCAL_MEM_FENCE);             // never reached if ROWS is 1
bool keepsLoops(const Place &kernel, const Reading &base, const Reading &other) {
  return !base.kernels.contains(kernel) || !other.kernels.contains(kernel) ||
         std::ranges::includes(other.kernels.at(kernel).barriers,
                               base.kernels.at(kernel).repeatedBarriers);
}

/// A race among the columns of a tile is gone when the tile has one column, but so is the code.
bool isAlive(const Finding &finding, const Reading &base, const Reading &other) {
  const auto runs = [&](const Place &place) {
    return (!base.aliveInGroup.contains(place) || other.aliveInGroup.contains(place)) &&
           (!base.aliveInGrid.contains(place) || other.aliveInGrid.contains(place));
  };
  const Note *counterpart = counterpartOf(finding);
  return runs(finding.place) && (!counterpart || runs(counterpart->place)) &&
         keepsLoops(finding.kernel, base, other);
}

void tryChoices(Reader &reader, Reading &reading, const Premise &premise) {
  for (const std::string &choice : premise.otherChoices) {
    std::vector<Finding *> open;
    for (Finding &finding : reading.analysis.findings)
      if (isCertain(&finding) && finding.premises.contains(premise)) open.push_back(&finding);
    if (open.empty()) return;
    const bool isTried = reader.canAfford(reading);
    const auto isWanted = [&](const Place &kernel) {
      return llvm::any_of(open, [&](const Finding *finding) { return finding->kernel == kernel; });
    };
    const std::optional<Reading> other =
        isTried ? reader.readWith(reading, premise.key, choice, isWanted) : std::nullopt;
    for (Finding *finding : open)
      if (!isTried ||
          (other && !isCertain(other->twinOf(*finding)) && isAlive(*finding, reading, *other)))
        lower(*finding, premise.condition);
  }
}

} // namespace

void tryOtherChoices(Reader &reader, Reading &reading) {
  Premises choices;
  for (const Finding &finding : reading.analysis.findings)
    for (const Premise &premise : finding.premises)
      if (isCertain(&finding) && premise.isChoice()) choices.insert(premise);
  // Numbers go first, as the likelier excuse.
  for (const Premise &premise : llvm::reverse(choices)) tryChoices(reader, reading, premise);
  for (const Finding &finding : reading.analysis.findings)
    if (KernelVerdict *verdict = reading.verdictAt(finding.kernel); verdict && isCertain(&finding))
      *verdict = {verdict->name, verdict->place, KernelStatus::Faulty};
}

} // namespace hetcheck
