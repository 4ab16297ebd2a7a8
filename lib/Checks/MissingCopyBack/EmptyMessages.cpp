// The ranks exchange buffers, and one is never filled from the device. A message of zeros may be a
// signal or a test of speed, so the program must use a message of that size which it receives.
//   relax<<<grid, block>>>(field);   std::vector<double> edge(n), halo(n);
//   MPI_Sendrecv(edge.data(), n, ..., halo.data(), n, ...);   upload(field, halo);
#include "Common/OrderWording.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

bool isMessage(const Operation &operation) {
  const auto *use = operation.as<HostUse>();
  return use && use->isMessage && !operation.isSummary && operation.touches.size() == 1;
}

/// Whether a kernel or a copy reads what a message of `size` bytes has brought.
bool deviceUsesMessage(const Study &study, const History &history, Int size) {
  for (Time time = 0; time < study.timeline.operations.size(); ++time) {
    if (!isMessage(history.at(time))) continue;
    const Touch &receipt = history.at(time).touches.front();
    if (receipt.changes() && study.footprints.shapeOf(receipt).size == size &&
        std::ranges::any_of(history.of(receipt.object, time + 1), [&](const Entry &use) {
          return use.isRead() && history.at(use.time).as<Command>();
        }))
      return true;
  }
  return false;
}

Finding describe(const Study &study, const Touch &sending) {
  Finding finding = findingOf(
      "missing-copy-back", placeOf(sending.site),
      fmt::format("the host sends {}, which only ever holds zeros", nameOf(study, sending.object)));
  addCallChain(finding, sending.site);
  finding.notes.push_back(
      {placeOf(study.context.object(sending.object).site),
       "nothing fills it, though the device uses a message of its size from another rank", true});
  noteAdvice("", "copy the device's part into it before this", finding);
  return finding;
}

} // namespace

void findEmptyMessages(const Inquiry &inquiry) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  const Timeline &timeline = study.timeline;
  if (!timeline.run.isMain || !timeline.isComplete) return;
  std::set<ObjectId> settled;
  for (const Operation &operation : timeline.operations) {
    if (!isMessage(operation)) continue;
    const Touch &sending = operation.touches.front();
    const MemoryObject &buffer = study.context.object(sending.object);
    const std::pair key(placeOf(sending.site), placeOf(buffer.site));
    if (sending.changes() || buffer.isFilled || !buffer.site || !buffer.size ||
        !settled.insert(sending.object).second || reported.contains(key) ||
        reported.contains({Place(), key.first}) || !history.isKnown(sending.object, Never) ||
        bothHappen(timeline, operation, operation) != Doubt::None)
      continue;
    const Int size = study.footprints.shapeOf(sending).size;
    if (size <= LargestScalar || !deviceUsesMessage(study, history, size) ||
        writtenBy(study.context.program(), timeline.run.events).contains(sending.object))
      continue;
    ledger.report(nullptr, describe(study, sending), Doubt::None);
    reported.insert(key);
  }
}

} // namespace hetcheck::ordering
