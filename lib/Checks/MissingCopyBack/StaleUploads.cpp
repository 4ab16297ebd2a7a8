// The host changes data after its upload, or fills a mirror that it never uploads, and a kernel
// reads the old copy. That is a fault if the new values were made for the kernel, which shows in
// that nothing else ever reads them.
//   cudaMemcpy(copy, weights, bytes, cudaMemcpyHostToDevice);
//   normalise(weights, n);   blur<<<blocks, 256>>>(image, copy);
#include "Common/OrderWording.h"
#include "Findings.h"
#include "Intent.h"
#include "Searches.h"

#include <algorithm>
#include <ranges>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Changes of the host's, and reads of a kernel's, that are compared after one upload.
constexpr std::size_t MaxTouches = 8;

class Search {
public:
  Search(const Study &study, const History &history, ObjectId host, const Link &link)
      : study_(study), history_(history), host_(host), link_(link) {}

  void run(const Probes &probes, Ledger &ledger, Reported &reported) {
    const std::span<const Entry> later = history_.of(host_, link_.time + 1);
    const auto isHostWrite = [&](const Entry &use) {
      return use.touch->kind == Touch::Kind::Write && history_.at(use.time).as<HostUse>();
    };
    const auto first = std::ranges::find_if(later, isHostWrite);
    if (first == later.end() || !history_.endsWithin(host_) ||
        !history_.isKnown(link_.device, later.back().time) || !isOnlyChanged({first, later.end()}))
      return;
    std::size_t count = 0;
    for (const Entry &read : history_.of(link_.device, link_.time + 1)) {
      if (read.touch->changes() || ++count > MaxTouches) return;
      if (!read.touch->launch) continue;
      for (const Entry &write :
           std::ranges::subrange(first, later.end()) | std::views::take(MaxTouches)) {
        const std::pair key(placeOf(write.touch->site), placeOf(read.touch->site));
        if (write.time > read.time || !isHostWrite(write) || reported.contains(key)) continue;
        const std::optional<Doubt> met = meet(write, read);
        if (!met) continue;
        const Doubt doubt = std::max(*met, probes.doubtAbout(host_, read.time));
        ledger.report(nullptr, describe(write, read), doubt);
        if (doubt == Doubt::None) return void(reported.insert(key));
      }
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
    const std::optional<Doubt> reached =
        bothHappen(study_.timeline, history_.at(write.time), history_.at(read.time));
    if (!reached) return std::nullopt;
    const Meeting meeting =
        study_.footprints.meet(*write.touch, link_.bytes, read.touch, link_.shift);
    return meeting.doubt ? std::optional(std::max(*meeting.doubt, *reached)) : std::nullopt;
  }

  Finding describe(const Entry &write, const Entry &read) const {
    const Operation &kernel = history_.at(read.time);
    const bool isUpload = link_.kind == Link::Kind::Upload;
    Finding finding = staleUpload(study_, history_, write, read,
                                  "the host writes it here, and nothing reads that");
    finding.notes.push_back(
        {placeOf(history_.at(link_.time).event->site),
         isUpload ? "this copy comes before it" : "the device is given a copy of its own here"});
    noteAdvice("",
               isUpload ? "copy the bytes to the device again before this"
                        : "copy the bytes to the device before this",
               finding);
    prescribe(finding, remedy::Copy{kernel.event, kernel.event->site, true, host_, link_.device,
                                    history_.at(link_.time).event, isUpload});
    return finding;
  }

  const Study &study_;
  const History &history_;
  ObjectId host_;
  Link link_;
};

std::optional<Link> linkOf(const Study &study, const History &history, const Entry &upload) {
  const Touch &copy = history.otherEndOf(upload);
  const Shape &here = study.footprints.shapeOf(*upload.touch);
  const Shape &there = study.footprints.shapeOf(copy);
  if (!here.offset.isConstant() || !there.offset.isConstant() || here.size == 0)
    return std::nullopt;
  return Link{Link::Kind::Upload, upload.time, copy.object, here.hull,
              there.offset.value() - here.offset.value()};
}

} // namespace

void findStaleUploads(const Inquiry &inquiry) {
  const auto &[study, history, traffic, probes, ledger, reported] = inquiry;
  const auto spaceOf = [&](ObjectId object) { return study.context.object(object).space; };
  std::set<ObjectId> seen;
  // Only an object's last upload can be followed by values that nothing reads.
  for (Time time = study.timeline.operations.size(); time-- > 0;) {
    // A read of a copy that was never given a value is another check's.
    if (const auto mirror = mirrorAt(study, time);
        mirror && mirror->second.kind == Link::Kind::Mirror &&
        study.context.object(mirror->second.device).initialised &&
        seen.insert(mirror->first).second)
      Search(study, history, mirror->first, mirror->second).run(probes, ledger, reported);
    for (const Touch &touch : history.at(time).touches) {
      const Entry entry{time, &touch};
      const ObjectId partner = entry.isRead() ? history.partnerOf(entry) : 0;
      if (partner != 0 && spaceOf(partner) == Space::Device &&
          spaceOf(touch.object) != Space::Device && seen.insert(touch.object).second)
        if (const std::optional<Link> link = linkOf(study, history, entry))
          Search(study, history, touch.object, *link).run(probes, ledger, reported);
    }
  }
}

} // namespace hetcheck::ordering
