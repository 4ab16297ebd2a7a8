// Device memory that starts as zeros is never given anything else, and kernels read it. Zeros may
// be meant, so it takes an array of the same size that the host fills and that nothing ever reads.
//   Kokkos::View<int *> list("list", n);   std::vector<int> order(n);   shuffle(order);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = in(list(i)); });
#include "Common/OrderWording.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

Term sizeOf(const MemoryObject &array) { return array.size ? array.size : array.measuredSize; }

/// The host's arrays that are filled in vain.
std::vector<ObjectId> unreadArrays(const Inquiry &inquiry) {
  const HostRun &run = inquiry.study.timeline.run;
  std::vector<ObjectId> unread;
  for (ObjectId id = run.firstObject; id < run.endObject; ++id)
    if (const MemoryObject &object = inquiry.study.context.object(id);
        object.space == Space::Pageable && object.site && sizeOf(object) && object.isFilled &&
        !object.isLoaded && !object.watched && !object.isLoose && !object.isConstant &&
        sizeOf(object).range().high > LargestScalar && inquiry.history.isKnown(id, Never))
      unread.push_back(id);
  return unread;
}

Finding describe(const Study &study, const Operation &reader, const Touch &read, ObjectId host) {
  Finding finding = findingOf(
      "missing-copy-back", placeOf(reader.event->site),
      fmt::format("{} reads {}, which only ever holds zeros, and {} is never copied to the device",
                  nameOf(study, reader), nameOf(study, read.object), nameOf(study, host)));
  addCallChain(finding, reader.event->site);
  noteAccess(study, reader, read, finding);
  finding.notes.push_back(
      {placeOf(study.context.object(host).site),
       fmt::format("{} has the same size and is filled, but nothing reads it", nameOf(study, host)),
       true});
  noteAdvice("", "copy the bytes to the device before this", finding);
  return finding;
}

} // namespace

void findForgottenUploads(const Inquiry &inquiry) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  const Timeline &timeline = study.timeline;
  if (!timeline.run.isMain || !timeline.isComplete) return;
  const std::vector<ObjectId> unread = unreadArrays(inquiry);
  if (unread.empty()) return;
  std::set<ObjectId> settled = writtenBy(study.context.program(), timeline.run.events);
  for (Time time = 0; time < timeline.operations.size(); ++time) {
    const Operation &reader = history.at(time);
    if (!reader.as<Command>() || reader.as<Command>()->source ||
        bothHappen(timeline, reader, reader) != Doubt::None)
      continue;
    for (const Touch &read : reader.touches) {
      const MemoryObject &device = study.context.object(read.object);
      if (read.changes() || read.isOneOfSeveral || !settled.insert(read.object).second ||
          device.space != Space::Device || !device.initialised || device.isFilled ||
          !history.isKnown(read.object, time))
        continue;
      const auto host = std::ranges::find_if(
          unread, [&](ObjectId id) { return sizeOf(study.context.object(id)) == device.size; });
      if (host == unread.end() ||
          !reported.emplace(placeOf(study.context.object(*host).site), placeOf(read.site)).second)
        continue;
      ledger.report(nullptr, describe(study, reader, read, *host), probes.doubtAbout(*host, time));
    }
  }
}

} // namespace hetcheck::ordering
