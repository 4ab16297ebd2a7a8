// A mirror that is the view itself in a build for the host, where no copy is needed. A program can
// have no use for a difference between the two, so it is enough that one side has been given values
// and the other is read with no copy between. Only a partial change needs known sizes.
//   auto mirror = Kokkos::create_mirror_view(weights);   fill(mirror);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = weights(i); });
#include "Common/OrderWording.h"
#include "Findings.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Of each side's uses, how many are tried for a pair that surely happens.
constexpr std::size_t MaxTries = 8;

class Search {
public:
  Search(const Inquiry &inquiry, Time made, ObjectId host, ObjectId device)
      : study_(inquiry.study), history_(inquiry.history), inquiry_(inquiry), made_(made),
        host_(host), device_(device) {}

  /// The host's stores since the last copy, against the next reads of a view that no kernel has
  /// written. One that kernels write may be shared out between the host and the device.
  void findMissingUpload() {
    if (!study_.context.object(host_).isFilled) return;
    const auto isOwnStore = [&](const Entry &use) {
      return isStore(use) && history_.partnerOf(use) == 0;
    };
    std::size_t tries = 0;
    Time from = made_;
    bool isBlank = history_.isKnown(device_, made_);
    for (const Entry &use : history_.of(device_)) {
      if (history_.isResult(use)) return;
      isBlank &= !use.touch->changes();
      // A download of nothing but zeros is more likely an upload written the wrong way round.
      const bool isDownload = !use.touch->changes() && history_.partnerOf(use) == host_;
      if (use.touch->changes() || (isDownload && !isBlank)) from = std::max(from, use.time);
      if (use.time <= from || isDownload) continue;
      if (!history_.isKnownSince(host_, made_, use.time)) return;
      const std::span<const Entry> since = history_.of(host_, from + 1, use.time);
      // The mirror of one view may be filled for another.
      if (std::ranges::any_of(since, [&](const Entry &each) { return isCopiedOut(each); })) return;
      if (std::ranges::none_of(since, isOwnStore)) from = use.time;
      for (const Entry &store : since | std::views::filter(isOwnStore)) {
        // A view that is uploaded in parts may be read where it is up to date.
        if (++tries > MaxTries || (!isBlank && isCopiedBetween(store, nullptr))) return;
        // A kernel that writes it too must be seen to read what the host has written.
        if (isWrittenAt(use.time) &&
            study_.footprints.meet(*store.touch, extent(), use.touch).doubt != Doubt::None)
          continue;
        // Once the view has its values, the host may use the mirror for work of its own.
        const Doubt doubt = !isBlank && since.back().isRead() ? Doubt::OldValues
                            : isCopiedBetween(store, &use)    ? Doubt::Inputs
                                                              : Doubt::None;
        if (report(store, use, doubt, describeUpload(store, use))) return;
      }
    }
  }

  /// A read of a mirror that has never held anything, against the view's earlier contents.
  ///   auto corners = Kokkos::create_mirror_view(mesh.corners);
  ///   for (int cell = 0; cell < cells; ++cell) ++counts[corners(cell)];
  void findMissingDownload() {
    const std::span<const Entry> uses = history_.of(host_);
    // A host that stores to it may build new contents, and count on its zeros.
    if (uses.empty() || !uses.front().isRead() || !isByHost(uses.front()) ||
        !history_.isKnownSince(host_, made_, uses.front().time) ||
        std::ranges::any_of(uses, [&](const Entry &use) { return isStore(use) && isByHost(use); }))
      return;
    const Entry &read = uses.front();
    for (const Entry &write : valuesBefore(read.time))
      if (report(write, read, Doubt::None, describeDownload(write, read))) return;
    // A view from elsewhere comes with its values.
    if (study_.context.object(device_).space == Space::Unknown)
      report(read, read, Doubt::None, describeUnfilled(read));
  }

  /// A new mirror is changed in places and uploaded whole, which clears the rest of the view.
  ///   auto links = Kokkos::create_mirror_view(mesh.links);
  ///   links(0) = last;   Kokkos::deep_copy(mesh.links, links);
  void findLostContents() {
    const std::span<const Entry> uses = history_.of(host_);
    const auto upload =
        std::ranges::find_if_not(uses, [&](const Entry &use) { return isByHost(use); });
    if (upload == uses.end() || !upload->isRead() || history_.partnerOf(*upload) != device_ ||
        !history_.isKnownSince(host_, made_, upload->time))
      return;
    Spans cleared{study_.footprints.hullOf(history_.otherEndOf(*upload))};
    history_.remove(cleared, {uses.begin(), upload}, 0, isStore);
    const std::span<const Entry> later = history_.of(device_, upload->time + 1);
    if (cleared.empty() || later.empty() || !later.front().isRead() ||
        study_.footprints.shapeOf(*upload->touch).size != extent().end)
      return;
    for (const Entry &write : valuesBefore(upload->time)) {
      // Values that have been used may be cleared on purpose.
      const bool isUsed =
          std::ranges::any_of(history_.of(device_, write.time + 1, upload->time), &Entry::isRead);
      if (std::ranges::any_of(cleared, [&](Span span) { return givesValues(write, span); }) &&
          report(write, *upload, isUsed ? Doubt::OldValues : Doubt::None,
                 describeLoss(write, *upload)))
        return;
    }
  }

private:
  static bool isStore(const Entry &use) { return use.touch->kind == Touch::Kind::Write; }
  bool isByHost(const Entry &use) const { return history_.at(use.time).as<HostUse>() != nullptr; }
  bool isCopiedOut(const Entry &use) const { return use.isRead() && history_.partnerOf(use) != 0; }
  Span extent() const { return study_.footprints.extentOf(device_, *history_.at(made_).frame); }

  bool isWrittenAt(Time time) const {
    return std::ranges::any_of(history_.of(device_, time, time + 1), isStore);
  }

  /// The latest writes to the view, if they give it more than zeros.
  std::vector<Entry> valuesBefore(Time time) const {
    std::vector<Entry> writes;
    for (const Entry &write : history_.of(device_, 0, time) | std::views::reverse) {
      if (!isStore(write)) continue;
      const Access *store = write.touch->access;
      const ObjectId source = history_.partnerOf(write);
      const bool hasValues =
          source != 0 ? study_.context.object(source).isFilled
                      : history_.isResult(write) && !(store && store->value && store->value.is(0));
      if (!hasValues || writes.size() == MaxTries) break;
      writes.push_back(write);
    }
    return writes;
  }

  /// For a copy, that takes a store to its source.
  bool givesValues(const Entry &write, Span bytes) const {
    Footprints &footprints = study_.footprints;
    const auto reaches = [&](const Entry &store) {
      return isStore(store) && footprints.meet(*store.touch, bytes).doubt == Doubt::None;
    };
    const ObjectId source = history_.partnerOf(write);
    if (!reaches(write)) return false;
    if (source == 0) return true;
    auto uses = history_.of(source, 0, write.time) |
                std::views::filter([&](const Entry &use) { return isByHost(use); });
    return footprints.hullOf(history_.otherEndOf(write)).covers(extent()) &&
           std::ranges::any_of(uses | std::views::take(MaxTries), reaches);
  }

  /// Whether a copy may read the mirror after the store, under any inputs. With no `use` to end at,
  /// a later round of a loop around the store counts too.
  bool isCopiedBetween(const Entry &store, const Entry *use) const {
    const HostEvent &stored = *history_.at(store.time).event;
    const HostEvent *end = use ? history_.at(use->time).event : nullptr;
    return std::ranges::any_of(study_.timeline.run.events, [&](const HostEvent &event) {
      const bool sharesLoop = !event.counters.empty() && !stored.counters.empty() &&
                              event.counters.front() == stored.counters.front();
      return (end ? &stored < &event && &event < end : &stored < &event || sharesLoop) &&
             copiesFrom(event, host_);
    });
  }

  /// If one of the two always happens, the other's test cannot keep them apart.
  std::optional<Doubt> happenTogether(const Entry &first, const Entry &second) const {
    const Timeline &timeline = study_.timeline;
    const Operation &earlier = history_.at(first.time);
    const Operation &later = history_.at(second.time);
    if (first.touch->isOneOfSeveral || second.touch->isOneOfSeveral) return std::nullopt;
    const std::optional<Doubt> doubt = bothHappen(timeline, earlier, later);
    const bool isOneSure = bothHappen(timeline, earlier, earlier) == Doubt::None ||
                           bothHappen(timeline, later, later) == Doubt::None;
    return doubt && isOneSure ? Doubt::None : doubt;
  }

  /// True if it is reported as certain, now or before.
  bool report(const Entry &write, const Entry &use, Doubt own, Finding finding) {
    // These are the keys of the other searches.
    const std::pair key(isByHost(use) ? Place() : placeOf(write.touch->site),
                        placeOf(use.touch->site));
    if (inquiry_.reported.contains(key)) return true;
    const std::optional<Doubt> together = happenTogether(write, use);
    if (!together) return false;
    const Doubt doubt = std::max({own, *together, inquiry_.probes.doubtAbout(host_, use.time)});
    inquiry_.ledger.report(nullptr, std::move(finding), doubt);
    if (doubt == Doubt::None) inquiry_.reported.insert(key);
    return doubt == Doubt::None;
  }

  Finding describeUpload(const Entry &store, const Entry &read) const {
    const Operation &reader = history_.at(read.time);
    Finding finding = staleUpload(study_, history_, store, read, "the host writes it here");
    noteMirror("copy the bytes to the device before this", finding);
    prescribe(finding, remedy::Copy{reader.event, reader.event->site, true, host_, device_,
                                    history_.at(made_).event});
    return finding;
  }

  Finding describeDownload(const Entry &write, const Entry &read) const {
    const Operation &writer = history_.at(write.time);
    Finding finding = staleRead(study_, history_, write, read);
    noteMirror("copy the bytes back before this", finding);
    prescribe(finding, remedy::Copy{writer.event, read.touch->site, false, host_, device_,
                                    history_.at(made_).event});
    return finding;
  }

  Finding describeUnfilled(const Entry &read) const {
    Finding finding =
        findingOf("missing-copy-back", placeOf(read.touch->site),
                  fmt::format("the host reads {}, to which its view has not been copied",
                              nameOf(study_, host_)));
    addCallChain(finding, read.touch->site);
    noteMirror("copy the bytes back before this", finding);
    return finding;
  }

  Finding describeLoss(const Entry &write, const Entry &upload) const {
    const Operation &copy = history_.at(upload.time);
    Finding finding = findingOf(
        "missing-copy-back", placeOf(copy.event->site),
        fmt::format("{} clears a part of {}, whose contents were not first copied back to {}",
                    nameOf(study_, copy), nameOf(study_, device_), nameOf(study_, host_)));
    addCallChain(finding, copy.event->site);
    noteCommand(study_, history_.at(write.time), *write.touch, finding);
    noteMirror("copy the view to the mirror before the host changes that", finding);
    return finding;
  }

  void noteMirror(std::string_view advice, Finding &finding) const {
    finding.notes.push_back({placeOf(history_.at(made_).event->site),
                             "on a GPU, the mirror that is made here is memory of its own"});
    noteAdvice("", advice, finding);
  }

  const Study &study_;
  const History &history_;
  const Inquiry &inquiry_;
  Time made_;
  ObjectId host_, device_;
};

} // namespace

void findUnsyncedMirrors(const Inquiry &inquiry) {
  const Study &study = inquiry.study;
  for (Time time = 0; time < study.timeline.operations.size(); ++time) {
    const Operation &operation = study.timeline.operations[time];
    const auto *mirror = operation.as<Mirror>();
    if (!mirror || !mirror->isOneOnHost || operation.isSummary) continue;
    const std::vector<Target> hosts = targetsOf((*operation.frame)(mirror->host.address));
    const std::vector<Target> devices = targetsOf((*operation.frame)(mirror->device));
    if (hosts.size() != 1 || devices.size() != 1 || devices[0].object == 0) continue;
    const MemoryObject &view = study.context.object(devices[0].object);
    Search search(inquiry, time, hosts[0].object, devices[0].object);
    if (view.space == Space::Unknown) search.findMissingDownload();
    // A mirror of a subview stands for a part of its object.
    if (view.space != Space::Device || !devices[0].offset.is(0) ||
        (*operation.frame)(view.size) != (*operation.frame)(mirror->host.size))
      continue;
    search.findMissingUpload();
    search.findMissingDownload();
    search.findLostContents();
  }
}

} // namespace hetcheck::ordering
