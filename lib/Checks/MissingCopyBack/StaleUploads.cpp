// The host changes data after its upload, and a kernel reads the old copy. That is a fault if the
// new values were made for the kernel, which shows in that nothing else ever reads them.
//   cudaMemcpy(copy, weights, bytes, cudaMemcpyHostToDevice);
//   normalise(weights, n);   blur<<<blocks, 256>>>(image, copy);
#include "Common/OrderWording.h"
#include "Searches.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Changes of the host's, and reads of a kernel's, that are compared after one upload.
constexpr std::size_t MaxTouches = 8;

class Search {
public:
  Search(const Study &study, const History &history, const Entry &upload)
      : study_(study), history_(history), upload_(upload), host_(upload.touch->object),
        copy_(history.otherEndOf(upload)) {}

  void run(Ledger &ledger, Reported &reported) {
    const std::span<const Entry> later = history_.of(host_, upload_.time + 1);
    const auto isHostWrite = [&](const Entry &use) {
      return use.touch->kind == Touch::Kind::Write && history_.at(use.time).as<HostUse>();
    };
    const auto first = std::ranges::find_if(later, isHostWrite);
    if (first == later.end() || !history_.endsWithin(host_) ||
        !history_.isKnown(copy_.object, later.back().time) || !isOnlyChanged({first, later.end()}))
      return;
    std::size_t count = 0;
    for (const Entry &read : history_.of(copy_.object, upload_.time + 1)) {
      if (read.touch->changes() || ++count > MaxTouches) return;
      if (read.time < first->time || !read.touch->launch) continue;
      const std::pair key(placeOf(first->touch->site), placeOf(read.touch->site));
      const std::optional<Doubt> doubt = reported.contains(key) ? std::nullopt : meet(*first, read);
      if (!doubt) continue;
      ledger.report(nullptr, describe(*first, read), *doubt);
      if (doubt == Doubt::None) return void(reported.insert(key));
    }
  }

private:
  /// Whether the host from then on only stores to it, and no copy on any path reads or refills it.
  bool isOnlyChanged(std::span<const Entry> uses) const {
    return study_.context.object(host_).isFilled &&
           std::ranges::all_of(uses,
                               [&](const Entry &use) {
                                 const Operation &operation = history_.at(use.time);
                                 return operation.as<HostUse>() && !use.isRead();
                               }) &&
           std::ranges::none_of(study_.timeline.run.events, [&](const HostEvent &event) {
             const auto *command = std::get_if<Command>(&event.what);
             return command && &event > history_.at(uses.front().time).event &&
                    std::ranges::any_of(std::array{&command->source, &command->destination},
                                        [&](auto *end) {
                                          return *end && objectAt((*end)->address.value()) == host_;
                                        });
           });
  }

  std::optional<Doubt> meet(const Entry &write, const Entry &read) const {
    Footprints &footprints = study_.footprints;
    const Shape &here = footprints.shapeOf(*upload_.touch);
    const Shape &there = footprints.shapeOf(copy_);
    const std::optional<Doubt> reached =
        bothHappen(study_.timeline, history_.at(write.time), history_.at(read.time));
    if (!reached || !here.offset.isConstant() || !there.offset.isConstant() || here.size == 0)
      return std::nullopt;
    const Meeting meeting = footprints.meet(*write.touch, here.hull, read.touch,
                                            there.offset.value() - here.offset.value());
    return meeting.doubt ? std::optional(std::max(*meeting.doubt, *reached)) : std::nullopt;
  }

  Finding describe(const Entry &write, const Entry &read) const {
    const Operation &kernel = history_.at(read.time);
    Finding finding = findingOf(
        "missing-copy-back", placeOf(kernel.event->site),
        fmt::format("{} reads {}, but what the host wrote to {} since was not copied to it",
                    nameOf(study_, kernel), nameOf(study_, copy_.object), nameOf(study_, host_)));
    addCallChain(finding, kernel.event->site);
    noteAccess(study_, kernel, *read.touch, finding);
    finding.notes.push_back(
        {placeOf(write.touch->site), "the host writes it here, and nothing reads that", true});
    finding.notes.push_back({placeOf(upload_.touch->site), "this copy comes before it"});
    noteAdvice("", "copy the bytes to the device again before this", finding);
    return finding;
  }

  const Study &study_;
  const History &history_;
  Entry upload_;
  ObjectId host_;
  const Touch &copy_;
};

} // namespace

void findStaleUploads(const Study &study, const History &history, Ledger &ledger,
                      Reported &reported) {
  const auto spaceOf = [&](ObjectId object) { return study.context.object(object).space; };
  std::set<ObjectId> seen;
  // Only an object's last upload can be followed by values that nothing reads.
  for (Time time = study.timeline.operations.size(); time-- > 0;)
    for (const Touch &touch : history.at(time).touches) {
      const Entry entry{time, &touch};
      const ObjectId partner = entry.isRead() ? history.partnerOf(entry) : 0;
      if (partner != 0 && spaceOf(partner) == Space::Device &&
          spaceOf(touch.object) != Space::Device && seen.insert(touch.object).second)
        Search(study, history, entry).run(ledger, reported);
    }
}

} // namespace hetcheck::ordering
