// The host reads memory that was never given a value, and a result that would fill it is still on
// the device. Such a read has no other explanation, so the device's work need not be understood.
//   float *sums = (float *)malloc(bytes);
//   cuLaunchKernel(add, ..., arguments, 0);   printf("%f", sums[0]);
#include "Common/OrderWording.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

class Search {
public:
  explicit Search(const Inquiry &inquiry)
      : study_(inquiry.study), history_(inquiry.history), traffic_(inquiry.traffic) {}

  void run(const Probes &probes, Ledger &ledger, Reported &reported) {
    for (Time time = 0; time < study_.timeline.operations.size(); ++time) {
      const Operation &operation = history_.at(time);
      noteWrites(time);
      const auto *use = operation.as<HostUse>();
      if (!use || (!use->isUndefined && !use->isBlank) || operation.isSummary ||
          operation.touches.size() != 1)
        continue;
      const Touch &read = operation.touches.front();
      const std::pair key(Place(), placeOf(read.site));
      if (reported.contains(key)) settled_.insert(read.object);
      if (settled_.contains(read.object)) continue;
      const ObjectId device =
          use->isUndefined ? sourceOfUnset(read, *use, time) : sourceOfZeros(read, time);
      std::optional<Doubt> doubt =
          device == 0 ? std::nullopt
                      : bothHappen(study_.timeline, history_.at(written_.at(device)), operation);
      if (!doubt) continue;
      if (use->isUndefined && isNeverSetFor(read.object, *operation.event)) doubt = Doubt::None;
      doubt = std::max(*doubt, probes.doubtAbout(read.object, time));
      ledger.report(nullptr, describe(read, *use, device), *doubt);
      if (doubt != Doubt::None) continue;
      reported.insert(key);
      settled_.insert(read.object);
    }
  }

private:
  const MemoryObject &objectOf(ObjectId id) const { return study_.context.object(id); }

  /// No test around a read can go with a store, if there is none on any path through the read.
  bool isNeverSetFor(ObjectId object, const HostEvent &read) const {
    const MemoryObject &host = objectOf(object);
    return host.isStoredTo ? host.storedIf && both(host.storedIf, read.guard).is(0)
                           : !host.isStoredToInLoop;
  }

  void noteWrites(Time time) {
    const Operation &operation = history_.at(time);
    const auto note = [&](ObjectId object, bool isOfKernel = false) {
      if (object == 0 || object >= study_.context.program().objects.size()) return;
      if (const Space space = objectOf(object).space;
          space == Space::Device || (space == Space::Unknown && isOfKernel))
        if (const auto [last, isNew] = written_.try_emplace(object, time); !operation.isSummary)
          last->second = time;
    };
    for (const Touch &touch : operation.touches)
      if (const Entry entry{time, &touch}; history_.isResult(entry))
        note(touch.object, touch.launch != nullptr);
      else if (const ObjectId to = entry.isRead() ? history_.partnerOf(entry) : 0; to != 0) {
        if (written_.erase(touch.object) != 0) note(to);
      }
    const auto *command = operation.as<Command>();
    const auto *code = operation.as<Unfollowed>();
    if (command || code)
      for (const Term address : command ? command->mayTouch : code->reachable)
        note(objectAt((*operation.frame)(address).value()));
  }

  ObjectId sourceOfUnset(const Touch &read, const HostUse &use, Time time) const {
    const ObjectId device = isHostsAlone(read.object, time) ? bestSourceFor(read) : 0;
    // A loop may read what it is about to overwrite, as a reference does that scales its old
    // output by 0. So there the result must be of its size, and never be fetched.
    return device == 0 || !use.isFirstRound ||
                   (objectOf(read.object).size == objectOf(device).size &&
                    !isCopiedOnAnyPath(study_.timeline.run, device))
               ? device
               : 0;
  }

  /// Zeros may be an input or an expected value. But nothing is computed or compared with them for
  /// the device's sake while none of its work reaches the host.
  ///   upload(x, zeros);   cublasSaxpy(handle, n, &step, p, 1, x, 1);
  ///   residual(matrix, zeros);
  ObjectId sourceOfZeros(const Touch &read, Time time) const {
    const MemoryObject &host = objectOf(read.object);
    if (host.isFilled || !host.site || !history_.endsWithin(read.object)) return 0;
    const auto isResult = [&](const Entry &entry) { return history_.isResult(entry); };
    const auto isInputElsewhere = [&](ObjectId device) {
      return std::ranges::any_of(history_.of(read.object), [&](const Entry &use) {
        return history_.at(use.time).as<Command>() && history_.partnerOf(use) != device;
      });
    };
    for (const auto &[device, written] : written_)
      if (written >= traffic_.quietFrom &&
          ((*read.frame)(objectOf(device).size) == (*read.frame)(host.size) ||
           isJustRead(read, device)) &&
          !isInputElsewhere(device) &&
          std::ranges::any_of(history_.of(device, 0, time), isResult) &&
          !isCopiedOnAnyPath(study_.timeline.run, device))
        return device;
    return 0;
  }

  /// Whether no device may have written it by then.
  bool isHostsAlone(ObjectId host, Time time) const {
    return (objectOf(host).space != Space::Pinned || history_.isKnown(host, time)) &&
           std::ranges::none_of(history_.of(host, 0, time), [&](const Entry &entry) {
             const Operation &earlier = history_.at(entry.time);
             return earlier.as<Command>() &&
                    !both(earlier.assumed, history_.at(time).assumed).is(0);
           });
  }

  /// Of an array that is as large as may ever be needed, the host reads as much as the device has.
  ///   float sums[MaxRows];   cudaMalloc(&device, rows * sizeof(float));
  ///   for (int row = 0; row < rows; ++row) print(sums[row]);
  bool isJustRead(const Touch &read, ObjectId device) const {
    const Span bytes = study_.footprints.hullOf(read);
    return bytes.begin == 0 && bytes.end > study_.footprints.shapeOf(read).size &&
           objectOf(device).size && (*read.frame)(objectOf(device).size).is(bytes.end) &&
           !isCopiedOnAnyPath(study_.timeline.run, device);
  }

  /// A buffer that kernels fill again and again, and that is never fetched.
  ///   for (int at = 0; at < n; at += Chunk) square<<<1, Chunk>>>(out, at);
  ///   print(squares[last]);
  bool isChunk(ObjectId device, Term own, Term whole) const {
    std::set<Time> rounds;
    for (const Entry &entry : history_.of(device))
      if (history_.isResult(entry)) rounds.insert(entry.time);
    return rounds.size() > 1 && own.isConstant() && own.value() > LargestScalar &&
           floorMod(whole, own).is(0) && !isCopiedOnAnyPath(study_.timeline.run, device);
  }

  /// The result that fits best: one of the same size before a larger one, an output before an
  /// input, one that is never fetched, and then the latest. 0 if none could fill what is read.
  ObjectId bestSourceFor(const Touch &read) const {
    const Term size = (*read.frame)(objectOf(read.object).size);
    std::tuple<bool, bool, bool, Time, ObjectId> best;
    for (const auto &[device, time] : written_) {
      const Term own = (*read.frame)(objectOf(device).size);
      if (own && lt(own, size).is(1) && !isChunk(device, own, size) && !isJustRead(read, device))
        continue;
      const bool isUploaded =
          std::ranges::any_of(history_.of(device, 0, time), [&](const Entry &entry) {
            return !entry.isRead() && history_.partnerOf(entry) != 0;
          });
      best = std::max(best, {own == size, !isUploaded,
                             !isCopiedOnAnyPath(study_.timeline.run, device), time, device});
    }
    return std::get<ObjectId>(best);
  }

  Finding describe(const Touch &read, const HostUse &use, ObjectId device) const {
    Finding finding =
        findingOf("missing-copy-back", placeOf(read.site),
                  fmt::format("the host reads {}, which {}, and {} has not been copied back",
                              nameOf(study_, read.object),
                              use.isUndefined ? "nothing has written" : "only ever holds zeros",
                              nameOf(study_, device)));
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
  const Traffic &traffic_;
  /// When each of the device's objects was last written, or may have been, if no copy has
  /// taken it since.
  std::map<ObjectId, Time> written_;
  std::set<ObjectId> settled_;
};

} // namespace

void findUndefinedReads(const Inquiry &inquiry) {
  Search(inquiry).run(inquiry.probes, inquiry.ledger, inquiry.reported);
}

} // namespace hetcheck::ordering
