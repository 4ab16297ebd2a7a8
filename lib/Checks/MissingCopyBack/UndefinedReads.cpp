// The host reads memory that was never given a value, and a result that would fill it is still on
// the device. Such a read has no other explanation, so the device's work need not be understood.
//   float *sums = (float *)malloc(bytes);
//   cuLaunchKernel(add, ..., arguments, 0);   printf("%f", sums[0]);
#include "Common/OrderWording.h"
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
      noteWrites(time);
      const auto *use = operation.as<HostUse>();
      if (!use || !use->isUndefined || operation.isSummary || operation.touches.size() != 1)
        continue;
      const Touch &read = operation.touches.front();
      const std::pair key(Place(), placeOf(read.site));
      if (reported.contains(key)) settled_.insert(read.object);
      if (settled_.contains(read.object) || !isHostsAlone(read.object, time)) continue;
      const ObjectId device = sourceFor(read);
      std::optional<Doubt> doubt =
          device == 0 ? std::nullopt
                      : bothHappen(study_.timeline, history_.at(written_.at(device)), operation);
      if (!doubt) continue;
      // No test around the read can go with a store, if there is none on any path.
      if (!study_.context.object(read.object).isStoredTo) doubt = Doubt::None;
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
        if (const auto [last, isNew] = written_.try_emplace(object, time); !operation.isSummary)
          last->second = time;
    };
    for (const Touch &touch : operation.touches)
      if (const History::Entry entry{time, &touch}; history_.isResult(entry))
        note(touch.object);
      else if (const ObjectId to = entry.isRead() ? history_.partnerOf(entry) : 0; to != 0) {
        if (written_.erase(touch.object) != 0) note(to);
      }
    const auto *command = operation.as<Command>();
    const auto *code = operation.as<Unfollowed>();
    if (command || code)
      for (const Term address : command ? command->mayTouch : code->reachable)
        note(objectAt((*operation.frame)(address).value()));
  }

  /// Whether no device may have written it by then.
  bool isHostsAlone(ObjectId host, Time time) const {
    const MemoryObject &object = study_.context.object(host);
    return (object.space != Space::Pinned || study_.timeline.blindFrom > time) &&
           std::ranges::none_of(history_.of(host, 0, time), [&](const History::Entry &entry) {
             return history_.at(entry.time).as<Command>() != nullptr;
           });
  }

  /// The result that fits best: one of the same size before a larger one, an output before an
  /// input, and then the latest. 0 if none is large enough.
  ObjectId sourceFor(const Touch &read) const {
    const Term size = (*read.frame)(study_.context.object(read.object).size);
    std::tuple<bool, bool, Time, ObjectId> best;
    for (const auto &[device, time] : written_) {
      const Term own = (*read.frame)(study_.context.object(device).size);
      if (own && lt(own, size).is(1)) continue;
      const bool isUploaded =
          std::ranges::any_of(history_.of(device, 0, time), [&](const History::Entry &entry) {
            return !entry.isRead() && history_.partnerOf(entry) != 0;
          });
      best = std::max(best, {own == size, !isUploaded, time, device});
    }
    return std::get<ObjectId>(best);
  }

  Finding describe(const Touch &read, ObjectId device) const {
    Finding finding = findingOf(
        "missing-copy-back", placeOf(read.site),
        fmt::format("the host reads {}, which nothing has written, and {} has not been copied back",
                    nameOf(study_, read.object), nameOf(study_, device)));
    addCallChain(finding, read.site);
    const Operation &writer = history_.at(written_.at(device));
    finding.notes.push_back({placeOf(writer.event->site),
                             fmt::format("{} is used here", nameOf(study_, device)), true});
    const auto *command = writer.as<Command>();
    noteAdvice(command && command->advice ? command->advice->copyBack : "",
               "copy the bytes back before this", finding);
    prescribe(finding, remedy::Copy{writer.event, read.site, false, read.object, device});
    return finding;
  }

  const Study &study_;
  const History &history_;
  /// When each of the device's objects was last written, or may have been, if no copy has
  /// taken it since.
  std::map<ObjectId, Time> written_;

  std::set<ObjectId> settled_;
};

} // namespace

void findUndefinedReads(const Study &study, const History &history, Ledger &ledger,
                        Reported &reported) {
  Search(study, history).run(ledger, reported);
}

} // namespace hetcheck::ordering
