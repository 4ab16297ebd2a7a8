// With no caller in sight there is no stale read. What shows the fault is a result that nothing
// reads, together with an output that nothing fills.
//   void scale(float *values, int n) { ...upload...; twice<<<blocks, 256>>>(copy, n);
//   cudaFree(copy); }
#include "Common/OrderWording.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Whether `output` is where the result that `store` made was meant to go.
bool awaits(const Study &study, const History &history, ObjectId output, const Entry &store) {
  const ObjectId device = store.touch->object;
  const std::span<const Entry> uses = history.of(output);
  const auto isFilled = [&](const Entry &use) {
    const Operation &operation = history.at(use.time);
    const auto *command = operation.as<Command>();
    return use.touch->changes() && (command || use.time > store.time);
  };
  if (output == 0 || !history.isKnown(output, Never) || std::ranges::any_of(uses, isFilled))
    return false;
  const auto isUpload = [&](const Entry &use) { return history.partnerOf(use) == device; };
  const bool isOnlyResult = !history.hasUsedOutput(store.time, device);
  if (std::ranges::any_of(uses, isUpload)) return isOnlyResult;
  const std::uint32_t wanted = study.context.object(output).elementSize;
  // Beside results that are used, an array that kernels read is their working state.
  //   do { expand<<<grid, block>>>(front, depths);   renew<<<grid, block>>>(front, again); } ...
  return std::ranges::none_of(uses, &Entry::isRead) && store.touch->access &&
         store.touch->access->size.is(wanted) &&
         (isOnlyResult || std::ranges::none_of(history.of(device), &Entry::isRead));
}

Finding describe(const Study &study, const History &history, ObjectId output, const Entry &store,
                 const Entry &end) {
  const Operation &writer = history.at(store.time);
  Finding finding =
      findingOf("missing-copy-back", placeOf(end.touch->site),
                fmt::format("{} is freed with what {} wrote unread, and '{}' returns without "
                            "filling {}",
                            nameOf(study, store.touch->object), nameOf(study, writer),
                            study.timeline.run.entry, nameOf(study, output)));
  addCallChain(finding, end.touch->site);
  noteCommand(study, writer, *store.touch, finding);
  const Advice *advice = writer.as<Command>()->advice;
  noteAdvice(advice ? advice->copyBack : "", "copy the bytes back before this", finding);
  remedy::Copy copy{writer.event, end.touch->site, false, output, store.touch->object};
  for (const Entry &use : history.of(output))
    if (history.partnerOf(use) == copy.device) copy.link = history.at(use.time).event;
  prescribe(finding, copy);
  return finding;
}

} // namespace

void findDroppedResults(const Inquiry &inquiry) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  const Timeline &timeline = study.timeline;
  if (timeline.run.outputs.empty() || !timeline.isComplete) return;
  for (const Operation &operation : timeline.operations)
    for (const Touch &touch : operation.touches) {
      if (touch.kind != Touch::Kind::Release ||
          study.context.object(touch.object).space != Space::Device ||
          !history.endsWithin(touch.object))
        continue;
      const std::span<const Entry> uses = history.of(touch.object);
      const auto isResult = [&](const Entry &use) { return history.isResult(use); };
      const auto first = std::ranges::find_if(uses, isResult);
      if (first == uses.end() || std::ranges::any_of(uses, [&](const Entry &use) {
            return use.time > first->time && use.isRead() && !use.touch->launch;
          }))
        continue;
      const Entry &store = *std::find_if(uses.rbegin(), uses.rend(), isResult);
      const std::optional<Doubt> doubt =
          bothHappen(timeline, history.at(history.firstRoundOf(store).time), operation);
      const std::pair key(placeOf(store.touch->site), Place());
      if (!doubt || history.isUsed(store) || reported.contains(key)) continue;
      for (const ObjectId output : timeline.run.outputs) {
        if (!awaits(study, history, output, store)) continue;
        ledger.report(nullptr, describe(study, history, output, store, uses.back()),
                      isCopiedOnAnyPath(timeline.run, touch.object) ? Doubt::Inputs : *doubt);
        if (doubt == Doubt::None) reported.insert(key);
        break;
      }
    }
}

} // namespace hetcheck::ordering
