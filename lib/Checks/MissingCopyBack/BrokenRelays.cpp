// A result is to pass from one kernel to the next through the host, and is never fetched. So the
// next one is given memory that holds nothing.
//   count<<<grid, block>>>(counts);       upload(offsets, hostCounts);
//   scatter<<<grid, block>>>(offsets);
#include "Common/OrderWording.h"
#include "Searches.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// The first kernel's load of what `upload` brings, if that kernel stores nothing there. An array
/// that it also stores to may be an output, which programs upload without need.
const Entry *loadOf(const History &history, const Entry &upload) {
  const std::span<const Entry> later = history.of(upload.touch->object, upload.time + 1);
  if (later.empty() || !later.front().touch->launch) return nullptr;
  const std::span<const Entry> uses =
      history.of(upload.touch->object, later.front().time, later.front().time + 1);
  return std::ranges::all_of(uses, &Entry::isRead) && history.hasUsedOutput(uses.front().time)
             ? &uses.front()
             : nullptr;
}

/// The latest store before `time` to an array of the device's as large as `host`, that nothing
/// reads.
const Entry *resultFor(const Inquiry &inquiry, ObjectId host, Time time) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  Frame &frame = *history.at(time).frame;
  const Term size = frame(study.context.object(host).size);
  for (Time earlier = time; earlier-- > 0;)
    for (const Touch &touch : history.at(earlier).touches) {
      const MemoryObject &device = study.context.object(touch.object);
      if (!touch.launch || !touch.changes() || device.space != Space::Device ||
          frame(device.size) != size)
        continue;
      const std::span<const Entry> uses = history.of(touch.object, earlier);
      const Entry &store = *std::ranges::find(uses, &touch, &Entry::touch);
      if (!history.isUsed(store)) return &store;
    }
  return nullptr;
}

Finding describe(const Study &study, const History &history, const Entry &upload, ObjectId host,
                 const Entry &store, const Entry &load) {
  const Operation &writer = history.at(store.time);
  Finding finding = findingOf(
      "missing-copy-back", placeOf(upload.touch->site),
      fmt::format(
          "{}, which nothing has written, is uploaded for {}, and {} has not been copied back",
          nameOf(study, host), nameOf(study, history.at(load.time)),
          nameOf(study, store.touch->object)));
  addCallChain(finding, upload.touch->site);
  noteCommand(study, writer, *store.touch, finding);
  const Advice *advice = writer.as<Command>()->advice;
  noteAdvice(advice ? advice->copyBack : "", "copy the bytes back before this", finding);
  prescribe(finding,
            remedy::Copy{writer.event, upload.touch->site, false, host, store.touch->object});
  return finding;
}

} // namespace

void findBrokenRelays(const Inquiry &inquiry) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  for (Time time = 0; time < study.timeline.operations.size(); ++time) {
    const Operation &operation = history.at(time);
    const auto *copy = operation.as<Command>();
    const auto destination = std::ranges::find_if(operation.touches, &Touch::changes);
    if (!copy || !copy->sourceIsUnset || operation.touches.size() != 2 ||
        destination == operation.touches.end())
      continue;
    const Entry upload{time, &*destination};
    const ObjectId host = history.partnerOf(upload);
    const std::pair key(Place(), placeOf(upload.touch->site));
    const Entry *load = reported.contains(key) ? nullptr : loadOf(history, upload);
    const Entry *store = load ? resultFor(inquiry, host, time) : nullptr;
    const std::optional<Doubt> doubt =
        store ? bothHappen(study.timeline, history.at(store->time), history.at(load->time))
              : std::nullopt;
    if (!doubt) continue;
    ledger.report(nullptr, describe(study, history, upload, host, *store, *load), *doubt);
    if (doubt == Doubt::None) reported.insert(key);
  }
}

} // namespace hetcheck::ordering
