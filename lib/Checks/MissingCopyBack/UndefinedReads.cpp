// The host reads memory that was never given a value, and device memory that would fill it is never
// copied. Such a read has no other explanation, so the device's work need not be understood.
//   float *sums = (float *)malloc(bytes);
//   cuLaunchKernel(add, ..., arguments, 0);   printf("%f", sums[0]);
#include "Common/OrderWording.h"
#include "Intent.h"
#include "Searches.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

class Search {
public:
  Search(const Study &study, const History &history) : study_(study), history_(history) {}

  void run(Ledger &ledger, Reported &reported) {
    for (Time time = 0; time < study_.timeline.operations.size(); ++time) {
      const Operation &operation = history_.at(time);
      // What a parse error took away may have stored to anything.
      if (const auto *code = operation.as<Unfollowed>(); code && code->reachesAll) return;
      noteWrites(time);
      const auto *use = operation.as<HostUse>();
      if (!use || !use->isUndefined || operation.isSummary || operation.touches.size() != 1)
        continue;
      const Touch &read = operation.touches.front();
      const std::pair key(Place(), placeOf(read.site));
      if (reported.contains(key)) settled_.insert(read.object);
      if (settled_.contains(read.object) || !isHostsAlone(read.object)) continue;
      const ObjectId device = sourceFor(read);
      const std::optional<Doubt> doubt =
          device == 0 ? std::nullopt
                      : bothHappen(study_.timeline, history_.at(written_.at(device)), operation);
      if (!doubt) continue;
      ledger.report(nullptr, describe(read, device), *doubt);
      if (doubt != Doubt::None) continue;
      reported.insert(key);
      settled_.insert(read.object);
    }
  }

private:
  void noteWrites(Time time) {
    const Operation &operation = history_.at(time);
    const auto note = [&](ObjectId object) {
      if (object != 0 && object < study_.context.program().objects.size() &&
          study_.context.object(object).space == Space::Device)
        written_[object] = time;
    };
    for (const Touch &touch : operation.touches)
      if (history_.isResult({time, &touch})) note(touch.object);
    const auto *command = operation.as<Command>();
    const auto *code = operation.as<Unfollowed>();
    if (command || code)
      for (const Term address : command ? command->mayTouch : code->reachable)
        note(objectAt((*operation.frame)(address).value()));
  }

  /// Whether no device may have written it.
  bool isHostsAlone(ObjectId host) const {
    const MemoryObject &object = study_.context.object(host);
    return (object.space != Space::Pinned || study_.timeline.blindFrom == Never) &&
           std::ranges::none_of(history_.of(host), [&](const History::Entry &entry) {
             return history_.at(entry.time).as<Command>() != nullptr;
           });
  }

  /// The device's object of the same size that was written last, an output before an input.
  ObjectId sourceFor(const Touch &read) {
    const Term size = (*read.frame)(study_.context.object(read.object).size);
    std::tuple<bool, Time, ObjectId> best;
    for (const auto &[device, time] : written_) {
      if ((*read.frame)(study_.context.object(device).size) != size) continue;
      const auto [isCopied, isNew] = copied_.try_emplace(device);
      if (isNew) isCopied->second = isCopiedOnAnyPath(study_.timeline.run, device);
      const bool isUploaded =
          std::ranges::any_of(history_.of(device), [&](const History::Entry &entry) {
            return history_.partnerOf(entry) != 0;
          });
      if (!isCopied->second) best = std::max(best, {!isUploaded, time, device});
    }
    return std::get<ObjectId>(best);
  }

  Finding describe(const Touch &read, ObjectId device) const {
    Finding finding = findingOf(
        "missing-copy-back", placeOf(read.site),
        fmt::format("the host reads {}, which nothing has written, and {} is never copied back",
                    nameOf(study_, read.object), nameOf(study_, device)));
    addCallChain(finding, read.site);
    const Operation &writer = history_.at(written_.at(device));
    finding.notes.push_back(
        {placeOf(writer.event->site),
         fmt::format("{} has the same size, and is used here", nameOf(study_, device)), true});
    const auto *command = writer.as<Command>();
    noteAdvice(command && command->advice ? command->advice->copyBack : "",
               "copy the bytes back before this", finding);
    return finding;
  }

  const Study &study_;
  const History &history_;
  /// When each of the device's objects was last written, or may have been.
  std::map<ObjectId, Time> written_;
  std::map<ObjectId, bool> copied_;
  std::set<ObjectId> settled_;
};

} // namespace

void findUndefinedReads(const Study &study, const History &history, Ledger &ledger,
                        Reported &reported) {
  Search(study, history).run(ledger, reported);
}

} // namespace hetcheck::ordering
