// The host reads its own copy of data that the device has changed since.
//
// That is a fault only if the host means to see the result. So the host bytes must be linked to the
// device's, and the result must have no other use that explains keeping the old values.
#include "Common/OrderWording.h"
#include "Findings.h"
#include "Intent.h"
#include "Searches.h"
#include "hetcheck/Analysis/AnyPath.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// Entries of the history looked at in one timeline.
constexpr std::uint64_t MaxWork = 5'000'000;
/// The latest writes of the device that one read is compared with.
constexpr unsigned MaxWrites = 8;

class Check {
public:
  explicit Check(const Inquiry &inquiry)
      : study_(inquiry.study), footprints_(study_.footprints), history_(inquiry.history),
        traffic_(inquiry.traffic), probes_(inquiry.probes), ledger_(inquiry.ledger),
        reported_(inquiry.reported) {}

  bool isSpent() const { return work_ > MaxWork; }

  void visit(Time time) {
    const Operation &operation = history_.at(time);
    if (const auto mirror = mirrorAt(study_, time)) add(mirror->first, mirror->second);
    if (operation.as<Command>()) linkCopy(time);
    for (const Touch &touch : operation.touches) {
      if (isDevice(touch.object) && isResult({time, &touch})) results_.insert(touch.object);
      const auto *use = operation.as<HostUse>();
      if (!use || use->kind != HostUse::Kind::Read || use->isFirstRound || operation.isSummary)
        continue;
      const std::vector<Link> &links = links_[touch.object];
      for (const Link &link : std::views::reverse(links)) examine(link, {time, &touch});
      if (use->isBlank && links.empty()) examineBlank({time, &touch});
    }
  }

private:
  bool isDevice(ObjectId object) const {
    return study_.context.object(object).space == Space::Device;
  }
  /// Where nothing comes back, a result that is copied within the device has not found its use.
  ///   for (...) { relax<<<grid, block>>>(old, next);   copyOnDevice(old, next); }
  bool isResult(const Entry &entry) const {
    return history_.isResult(entry) || (traffic_.isSilent && entry.touch->changes() &&
                                        results_.contains(history_.partnerOf(entry)));
  }
  void add(ObjectId host, const Link &link) {
    std::vector<Link> &links = links_[host];
    work_ += links.size();
    const auto same = std::ranges::find_if(links, [&](const Link &old) {
      return old.device == link.device && old.shift == link.shift && old.bytes.covers(link.bytes) &&
             (old.kind == link.kind || old.kind >= Link::Kind::Mirror);
    });
    if (same == links.end()) links.push_back(link);
  }

  void linkCopy(Time time) {
    const Operation &copy = history_.at(time);
    if (copy.touches.empty() || history_.partnerOf({time, copy.touches.data()}) == 0) return;
    const bool isDeviceFirst = isDevice(copy.touches[0].object);
    const Touch &device = copy.touches[isDeviceFirst ? 0 : 1];
    const Touch &host = copy.touches[isDeviceFirst ? 1 : 0];
    if (!isDevice(device.object) || isDevice(host.object)) return;
    const Shape &here = footprints_.shapeOf(host);
    const Shape &there = footprints_.shapeOf(device);
    // An upload of a lost size has a first element at least, and so has a download of a whole
    // array.
    //   count = ftell(file) / sizeof(float);   ...   upload(copy, values, count);
    const bool isOpenEnded =
        (device.changes() || host.range->size == study_.context.object(host.object).size) &&
        host.range->repeats.empty() && host.range->size &&
        !(*copy.frame)(host.range->size).isConstant();
    if (!here.offset.isConstant() || !there.offset.isConstant() || here.size == 0 ||
        (here.hull.end - here.hull.begin != here.size && !isOpenEnded))
      return;
    const Int shift = there.offset.value() - here.offset.value();
    if (device.changes())
      return add(host.object, {Link::Kind::Upload, time, device.object, here.hull, shift});
    const Span all = footprints_.extentOf(host.object, *copy.frame);
    const bool isAlike = all.end == footprints_.extentOf(device.object, *copy.frame).end;
    if (isAlike || (shift == 0 && here.offset.is(0)))
      add(host.object, {Link::Kind::Download, time, device.object, all, 0, here.hull});
  }

  void examineBlank(const Entry &read) {
    Frame &frame = *read.touch->frame;
    const Span all = footprints_.extentOf(read.touch->object, frame);
    const Term size = frame(study_.context.object(read.touch->object).size);
    // A later copy shows which of the device's objects it goes with.
    const std::span<const Entry> uses = history_.of(read.touch->object);
    const auto copy = std::ranges::find_if(
        uses, [&](const Entry &entry) { return history_.at(entry.time).as<Command>() != nullptr; });
    if (copy != uses.end() && (copy->time < read.time || !copy->touch->changes())) return;
    for (const ObjectId device : results_)
      if (copy == uses.end() ? frame(study_.context.object(device).size) == size
                             : history_.partnerOf(*copy) == device &&
                                   (frame(study_.context.object(device).size) == size ||
                                    (footprints_.hullOf(*copy->touch).covers(all) &&
                                     footprints_.hullOf(history_.otherEndOf(*copy)).begin == 0)))
        examine({Link::Kind::Blank, 0, device, all}, read);
  }

  void examine(const Link &link, const Entry &read) {
    const ObjectId host = read.touch->object;
    if (++work_ > MaxWork || !results_.contains(link.device) ||
        !history_.isKnownOrOnlyLost(host, read.time) ||
        !history_.isKnown(link.device, read.time, read.time))
      return;
    Spans open{link.bytes & footprints_.hullOf(*read.touch)};
    if (open.front().isEmpty()) return;
    // What the host prepared for the part that is not downloaded is its own.
    if (link.kind == Link::Kind::Download)
      work_ += history_.remove(open, history_.of(host, 0, link.time), 0, [&](const Entry &entry) {
        return entry.touch->changes() && !footprints_.hullOf(*entry.touch).covers(link.copied);
      });
    // What was copied from other bytes of the device stands for those, as in a history of
    // residuals.
    work_ +=
        history_.remove(open, history_.of(host, link.time, read.time), 0, [&](const Entry &entry) {
          return entry.touch->changes() && history_.partnerOf(entry) == link.device &&
                 footprints_.hullOf(history_.otherEndOf(entry)).begin !=
                     footprints_.hullOf(*entry.touch).begin + link.shift;
        });
    // A copy back from another mirror, which no kernel wrote, brings only the old values.
    //   #pragma omp target data map(tofrom: sum)
    //   #pragma omp target teams distribute reduction(+: sum)     // with a `sum` of its own
    const auto changes = [&](const Entry &entry) {
      const ObjectId source = link.kind == Link::Kind::Mirror ? history_.partnerOf(entry) : 0;
      return entry.touch->changes() &&
             (source == 0 || !isDevice(source) || results_.contains(source) ||
              !history_.isKnown(source, entry.time));
    };
    const Time from = link.kind >= Link::Kind::Mirror ? link.time : 0;
    Time until = read.time;
    unsigned count = 0;
    for (const Entry &write : std::views::reverse(history_.of(link.device, from, read.time))) {
      if (++work_ > MaxWork || write.touch->kind != Touch::Kind::Write) continue;
      if (!history_.isKnown(link.device, read.time, write.time + 1)) return;
      work_ += history_.remove(
          open, history_.of(host, write.time, std::exchange(until, write.time)), 0, changes);
      if (open.empty()) return;
      const Span written = footprints_.hullOf(*write.touch) + -link.shift;
      Stale stale{link, write, read};
      for (const Span span : open)
        if (!(span & written).isEmpty()) stale.bytes.push_back(span & written);
      if (stale.bytes.empty()) continue;
      if (isResult(write) && (report(stale) || ++count == MaxWrites)) return;
      // An upload that nothing reads is more likely a download written the wrong way round.
      if (!isResult(write) &&
          std::ranges::any_of(history_.of(link.device, write.time), &Entry::isRead))
        subtract(open, written);
    }
  }

  /// True if it is reported as certain, now or before.
  bool report(Stale &stale) {
    // A loop of unknown length may end after any round.
    //   do { relax<<<grid, block>>>(cost, changed);   fetch(&again, changed); } while (again);
    //   print(hostCost);
    const Entry witness = history_.firstRoundOf(stale.write);
    const Operation &writer = history_.at(witness.time);
    const std::pair key(placeOf(stale.write.touch->site), Place());
    if (reported_.contains(key)) return true;
    const std::optional<Doubt> reached =
        bothHappen(study_.timeline, writer, history_.at(stale.read.time));
    const std::optional<Doubt> evidence =
        reached ? meansNewValues(study_, history_, traffic_, links_[stale.read.touch->object],
                                 stale, work_)
                : std::nullopt;
    if (!reached || !evidence) return false;
    for (const Span span : stale.bytes) {
      const Meeting meeting =
          footprints_.meet(*stale.read.touch, span, witness.touch, stale.link.shift);
      if (!meeting.doubt) continue;
      const bool isAnyByte = meeting.doubt != Doubt::OnePointer && isNeverFetched(stale);
      Doubt doubt = std::max({isAnyByte ? Doubt::None : *meeting.doubt, *reached, *evidence,
                              probes_.doubtAbout(stale.read.touch->object, stale.read.time)});
      if (meeting.byte != stale.link.bytes.begin && isPartByGuess(stale))
        doubt = std::max(doubt, Doubt::Inputs);
      ledger_.report(nullptr, describe(stale, meeting.byte), doubt);
      if (doubt == Doubt::None) reported_.insert({key, {Place(), placeOf(stale.read.touch->site)}});
      return doubt == Doubt::None;
    }
    return false;
  }

  /// If no byte of the array ever comes back, it does not matter which the data selects.
  ///   if (keep(in[i])) out[atomicAdd(count, 1)] = in[i];
  ///   check(hostOut);
  bool isNeverFetched(const Stale &stale) const {
    const Access *store = stale.write.touch->access;
    const std::span<const Entry> since =
        history_.of(stale.read.touch->object, stale.link.time + 1, stale.read.time);
    const auto isLostSwitch = [](Term test) {
      return test.has(trait::HostLost) && (test.op() != Op::NonNegative || !test.has(trait::Item));
    };
    return store && std::ranges::none_of(conjuncts(store->guard), isLostSwitch) &&
           stale.link.bytes.covers(
               footprints_.extentOf(stale.read.touch->object, *stale.read.touch->frame)) &&
           std::ranges::all_of(since, &Entry::isRead) &&
           !isCopiedOnAnyPath(study_.timeline.run, stale.link.device);
  }

  bool isPartByGuess(const Stale &stale) const {
    std::vector<const Touch *> touches{stale.read.touch};
    for (const Entry &entry :
         history_.of(stale.read.touch->object, stale.write.time, stale.read.time))
      if (entry.touch->changes()) touches.push_back(entry.touch);
    return touches.size() > 1 && restsOnGuesses(study_, touches);
  }

  Finding describe(const Stale &stale, Int byte) const {
    const Operation &writer = history_.at(stale.write.time);
    const Link &link = stale.link;
    Span copied = link.copied;
    for (const Entry &entry : history_.of(stale.read.touch->object, link.time, stale.read.time))
      if (history_.partnerOf(entry) == link.device &&
          footprints_.hullOf(*entry.touch).begin == copied.end)
        copied.end = footprints_.hullOf(*entry.touch).end;
    Finding finding = staleRead(study_, history_, stale.write, stale.read);
    std::string reason = "the device is given a copy of its own here";
    if (link.kind == Link::Kind::Download && link.time < stale.write.time)
      reason = "this copy comes before it";
    else if (link.kind == Link::Kind::Download)
      reason = fmt::format("this brings back only bytes {} to {}, and byte {} is read",
                           toString(copied.begin), toString(copied.end - 1), toString(byte));
    if (const std::vector<Note> &reasons = writer.as<Command>()->whyUnordered; !reasons.empty())
      finding.notes.insert(finding.notes.end(), reasons.begin(), reasons.end());
    else if (link.kind == Link::Kind::Blank)
      finding.notes.push_back({placeOf(study_.context.object(link.device).site),
                               fmt::format("{} has the same size, and nothing ever reads it",
                                           nameOf(study_, link.device))});
    else
      finding.notes.push_back({placeOf(history_.at(link.time).event->site), std::move(reason)});
    const Advice *advice = writer.as<Command>()->advice;
    noteAdvice(advice ? advice->copyBack : "", "copy the bytes back before this", finding);
    prescribe(finding,
              remedy::Copy{writer.event, stale.read.touch->site, false, stale.read.touch->object,
                           link.device,
                           link.kind == Link::Kind::Blank ? nullptr : history_.at(link.time).event,
                           link.kind == Link::Kind::Download});
    return finding;
  }

  const Study &study_;
  Footprints &footprints_;
  const History &history_;
  const Traffic &traffic_;
  const Probes &probes_;
  Ledger &ledger_;
  Reported &reported_;
  /// By the host's object.
  std::map<ObjectId, std::vector<Link>> links_;
  /// The device's objects that a kernel or task has written so far.
  std::set<ObjectId> results_;
  std::uint64_t work_ = 0;
};

} // namespace

void findStaleReads(const Inquiry &inquiry) {
  const Study &study = inquiry.study;
  Check check(inquiry);
  for (Time time = 0; time < study.timeline.operations.size(); ++time) check.visit(time);
  if (check.isSpent()) study.footprints.exhaust();
}

} // namespace hetcheck::ordering
