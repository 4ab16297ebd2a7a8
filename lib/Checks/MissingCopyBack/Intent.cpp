#include "Intent.h"

#include "hetcheck/Analysis/AnyPath.h"

#include <algorithm>
#include <ranges>

namespace hetcheck::ordering {
namespace {

using Entry = History::Entry;

/// A store that data decides on, and that does not depend on what was there.
bool raisesFlag(const Entry &entry) {
  const Access *access = entry.touch->access;
  return access && (access->kind == AccessKind::Write || access->kind == AccessKind::Atomic) &&
         !access->accumulates && access->guard.has(trait::Data);
}

class Intent {
public:
  Intent(const Study &study, const History &history, const Traffic &traffic,
         std::span<const Link> links, std::uint64_t &work)
      : study_(study), footprints_(study.footprints), history_(history), traffic_(traffic),
        links_(links), work_(work) {}

  std::optional<Doubt> evidenceFor(Stale &stale) {
    const bool isAlive = std::ranges::none_of(
        history_.of(stale.link.device, stale.write.time, stale.read.time),
        [](const Entry &entry) { return entry.touch->kind == Touch::Kind::Release; });
    if (stale.link.kind == Link::Kind::OwnedMirror && isAlive)
      return isMadeCurrent(stale) ? Doubt::OldValues : Doubt::None;
    // While the device is at work, the host may well compute a reference from the old values.
    if (stale.link.kind == Link::Kind::Mirror && isCopiedBackLater(stale))
      return study_.timeline.graph.isComplete(history_.at(stale.write.time).node, stale.read.time)
                 ? Doubt::None
                 : Doubt::OldValues;
    if (stale.link.kind == Link::Kind::Mirror && staysBlank(stale)) return Doubt::None;
    // An array that only ever holds what is fetched has nothing to show of the earlier steps.
    //   for (...) { step<<<grid, block>>>(field);   cudaDeviceSynchronize();   print(host); }
    //   fetch(host, field);
    if (stale.link.kind == Link::Kind::Blank && isCopiedBackLater(stale) &&
        isOnlyFetchedTo(stale) && changesBeforeFetch(stale) &&
        study_.timeline.graph.isComplete(history_.at(stale.write.time).node, stale.read.time))
      return Doubt::None;
    if (stale.link.kind < Link::Kind::Blank && readsSnapshot(stale)) return Doubt::OldValues;
    if (stale.link.kind != Link::Kind::Mirror && stale.link.kind != Link::Kind::Blank &&
        isCopiedBackLater(stale) && !isFetchedElsewhere(stale) && expectsChange(stale))
      return consumesEarlierResult(stale) || history_.isPreparation(stale.write) ? Doubt::OldValues
                                                                                 : Doubt::None;
    return keepDropped(stale);
  }

private:
  /// Implementations serve a host accessor from the host's own memory, though they need not.
  bool isMadeCurrent(const Stale &stale) {
    work_ += stale.read.time - stale.write.time;
    for (Time time = stale.write.time; time < stale.read.time; ++time) {
      const Operation &operation = history_.at(time);
      const auto *wait = operation.as<Wait>();
      if (wait && std::ranges::any_of(wait->dependences, [&](const Dependence &dependence) {
            return (*operation.frame)(dependence.key).is(baseOf(stale.link.device));
          }))
        return true;
    }
    return false;
  }

  /// A mirror that never holds anything has no old values to keep, whatever else uses the result.
  ///   for (int step = 0; step < steps; ++step) parallel_for(n, Advance{field});
  ///   print(create_mirror_view(field));
  bool staysBlank(const Stale &stale) const {
    const ObjectId host = stale.read.touch->object;
    if (!history_.endsWithin(host)) return false;
    // The stores of a directive's region count as filling the host's object, so the mirror tells.
    const bool isBlank = isArray(stale) ? history_.at(stale.link.time).as<Mirror>()->isBlank
                                        : history_.at(stale.read.time).as<HostUse>()->isBlank;
    return isBlank &&
           std::ranges::none_of(history_.of(host, stale.link.time), [](const Entry &entry) {
             return entry.touch->kind == Touch::Kind::Write;
           });
  }

  /// Of a blank array, which can have been given only zeros before the read.
  bool isOnlyFetchedTo(const Stale &stale) const {
    return std::ranges::all_of(history_.of(stale.read.touch->object, stale.read.time),
                               [&](const Entry &entry) {
                                 return entry.touch->kind != Touch::Kind::Write ||
                                        history_.partnerOf(entry) == stale.link.device;
                               });
  }

  /// The host has the new values already, and compares them with the old.
  ///   fetch(current, field);   change = distance(current, previous);
  ///   fetch(previous, field);
  bool isFetchedElsewhere(const Stale &stale) const {
    return std::ranges::any_of(history_.of(stale.link.device, stale.write.time, stale.read.time),
                               [&](const Entry &entry) {
                                 const ObjectId to = entry.isRead() ? history_.partnerOf(entry) : 0;
                                 return to != 0 && to != stale.read.touch->object &&
                                        study_.context.object(to).space != Space::Device;
                               });
  }

  bool changesBeforeFetch(const Stale &stale) const {
    for (const Entry &entry : history_.of(stale.link.device, stale.read.time))
      if (history_.isResult(entry) || history_.partnerOf(entry) != 0)
        return history_.isResult(entry);
    return false;
  }

  /// The next copy between the two brings the bytes back, so the read is merely too early.
  bool isCopiedBackLater(const Stale &stale) const {
    for (const Entry &entry : history_.of(stale.link.device, stale.read.time))
      if (history_.partnerOf(entry) == stale.read.touch->object) return !entry.touch->changes();
    return false;
  }

  /// A result that was fetched before is computed again to time it, not for the host's sake, unless
  /// the host has read the first.
  Doubt dropFetched(Stale &stale) {
    const ObjectId host = stale.read.touch->object;
    const auto isHostRead = [&](const Entry &entry) {
      return entry.isRead() && history_.at(entry.time).as<HostUse>();
    };
    Doubt doubt = Doubt::None;
    bool hasResult = false;
    for (const Entry &entry : history_.of(stale.link.device, 0, stale.write.time)) {
      ++work_;
      hasResult |= history_.isResult(entry);
      const ObjectId partner = entry.isRead() ? history_.partnerOf(entry) : 0;
      if (!hasResult || (partner == 0 && !isHostRead(entry))) continue;
      if (partner != host)
        subtract(stale.bytes, footprints_.hullOf(*entry.touch) + -stale.link.shift);
      else if (std::ranges::none_of(history_.of(host, entry.time, stale.write.time), isHostRead))
        doubt = Doubt::OldValues;
    }
    return doubt;
  }

  /// Takes out the bytes that are read later. Where the host fetches into them anyway, what the
  /// next kernel or fill has overwritten by then is another result.
  ///   first<<<grid, block>>>(out);     verify(host);
  ///   second<<<grid, block>>>(out);    fetch(host, out);
  void dropUsed(Stale &stale) {
    const ObjectId device = stale.link.device;
    const bool isFetched = isFetchedInto(stale);
    Spans kept = stale.bytes;
    for (const Entry &entry : history_.of(device, stale.write.time + 1)) {
      if (kept.empty()) return;
      ++work_;
      const Span touched = footprints_.hullOf(*entry.touch) + -stale.link.shift;
      if (entry.isRead())
        for (const Span span : kept) subtract(stale.bytes, span & touched);
      else if (isFetched && entry.time > stale.read.time && overwrites(entry))
        subtract(kept, touched);
    }
  }

  bool isFetchedInto(const Stale &stale) const {
    return stale.link.kind == Link::Kind::Download ||
           (stale.link.kind == Link::Kind::Blank && isCopiedBackLater(stale));
  }

  /// When the device's array is given new input, after which no kernel reads this result.
  ///   upload(data, in);   first<<<1, n>>>(data);    verify(host);
  ///   upload(data, in);   second<<<1, n>>>(data);   fetch(host, data);
  Time endOfResult(const Stale &stale) const {
    if (!isFetchedInto(stale)) return Never;
    const Span all = footprints_.extentOf(stale.link.device, *stale.write.touch->frame);
    for (const Entry &entry : history_.of(stale.link.device, stale.read.time))
      if (!history_.isResult(entry) && entry.touch->kind == Touch::Kind::Write &&
          footprints_.hullOf(*entry.touch).covers(all))
        return entry.time;
    return Never;
  }

  bool overwrites(const Entry &entry) const {
    const Access *store = entry.touch->access;
    return entry.touch->kind == Touch::Kind::Write &&
           !(store && (store->accumulates || isAtomic(store->kind) ||
                       store->guard.has(trait::Data | trait::Lost) ||
                       store->offset.has(trait::Data | trait::Lost))) &&
           std::ranges::none_of(history_.of(entry.touch->object, entry.time, entry.time + 1),
                                &Entry::isRead);
  }

  /// Keeps the stale bytes whose new values are never used. Nothing if the old ones may be meant.
  std::optional<Doubt> keepDropped(Stale &stale) {
    const ObjectId device = stale.link.device;
    // If some of the result goes elsewhere, the rest may be partial sums and the like.
    const auto goesElsewhere = [&](const Entry &entry) {
      return entry.isRead() && history_.partnerOf(entry) != stale.read.touch->object &&
             readsResultOf(stale.write, entry);
    };
    if (!history_.endsWithin(device, stale.write.time + 1)) return std::nullopt;
    // If nothing at all comes back, to feed the next step is no use of what each step should show.
    //   for (...) { advance<<<grid, block>>>(field);   if (step % 100 == 0) save(hostField); }
    if (traffic_.isSilent && isArray(stale) && isRepeated(stale)) return Doubt::None;
    if (std::ranges::any_of(history_.of(device, stale.write.time + 1, endOfResult(stale)),
                            goesElsewhere))
      return std::nullopt;
    dropUsed(stale);
    const Doubt doubt = dropFetched(stale);
    // A kernel with other results may use its input as scratch space, if any of those comes back.
    if (mayBeScratch(stale) && history_.hasUsedOutput(stale.write.time, device) &&
        (!isArray(stale) || traffic_.quietFrom > stale.link.time))
      return std::nullopt;
    return isWarmUp(stale) ? Doubt::OldValues : doubt;
  }

  /// Whether it may read what the command of `write` stores, and not just other parts of the
  /// object.
  bool readsResultOf(const Entry &write, const Entry &read) const {
    return std::ranges::any_of(
        history_.of(write.touch->object, write.time, write.time + 1), [&](const Entry &store) {
          return store.touch->changes() &&
                 !(footprints_.hullOf(*store.touch) & footprints_.hullOf(*read.touch)).isEmpty();
        });
  }

  static bool isArray(const Stale &stale) {
    return stale.link.bytes.end - stale.link.bytes.begin > LargestScalar;
  }

  /// The same read takes the same bytes again, after the device has changed them once more.
  bool isRepeated(const Stale &stale) {
    for (const Entry &entry : history_.of(stale.read.touch->object, stale.read.time + 1)) {
      ++work_;
      if (entry.isRead() && !history_.at(entry.time).isSummary && repeats(entry, stale))
        return true;
    }
    return false;
  }

  bool repeats(const Entry &entry, const Stale &stale) const {
    return entry.touch->site == stale.read.touch->site &&
           !(footprints_.hullOf(*entry.touch) & footprints_.hullOf(*stale.read.touch)).isEmpty() &&
           std::ranges::any_of(history_.of(stale.link.device, stale.read.time, entry.time),
                               [&](const Entry &use) { return history_.isResult(use); });
  }

  /// A scalar may be a starting value that the host goes on using. An array that is never filled
  /// or uploaded is no input, and so has no use but to receive a result.
  ///   int *status = (int *)calloc(n, sizeof(int));   factorise(matrices, deviceStatus);
  ///   if (status[i] != 0) fail();
  bool mayBeScratch(const Stale &stale) const {
    if (stale.link.kind == Link::Kind::Download || isNeverUsedOtherwise(stale)) return false;
    const std::span<const Entry> uses =
        history_.of(stale.link.device, stale.write.time, stale.write.time + 1);
    if (isArray(stale)) return std::ranges::any_of(uses, &Entry::isRead);
    return !std::ranges::all_of(uses, raisesFlag) ||
           study_.context.object(stale.read.touch->object).isConstant ||
           isCopiedOnAnyPath(study_.timeline.run, stale.link.device);
  }

  bool isNeverUsedOtherwise(const Stale &stale) const {
    const ObjectId host = stale.read.touch->object;
    return stale.link.kind == Link::Kind::Blank && !study_.context.object(host).isFilled &&
           history_.endsWithin(host) &&
           std::ranges::none_of(history_.of(host), [&](const Entry &entry) {
             return history_.at(entry.time).as<Command>() != nullptr;
           });
  }

  /// The same store works on another upload of the same host bytes, and that result is used.
  bool isWarmUp(const Stale &stale) {
    return std::ranges::any_of(links_, [&](const Link &other) {
      if (other.kind != Link::Kind::Upload || other.device == stale.link.device ||
          !other.bytes.covers(stale.link.bytes))
        return false;
      const std::span<const Entry> uses = history_.of(other.device);
      work_ += uses.size();
      const auto store = std::ranges::find_if(uses, [&](const Entry &entry) {
        return history_.isResult(entry) &&
               placeOf(entry.touch->site) == placeOf(stale.write.touch->site);
      });
      return store != uses.end() &&
             std::ranges::any_of(history_.of(other.device, store->time + 1), &Entry::isRead);
    });
  }

  /// A reference is computed from the old values once, and compared with the result. So the new
  /// values are meant if the read is repeated after the next kernel, or is the last one.
  bool expectsChange(const Stale &stale) {
    for (const Entry &entry : history_.of(stale.read.touch->object, stale.read.time + 1)) {
      ++work_;
      if (!entry.isRead() || !history_.at(entry.time).as<HostUse>() ||
          history_.at(entry.time).isSummary)
        continue;
      const std::span<const Entry> between =
          history_.of(stale.link.device, stale.read.time, entry.time);
      if (std::ranges::any_of(between,
                              [&](const Entry &use) { return history_.partnerOf(use) != 0; }))
        return false;
      if (repeats(entry, stale)) return true;
    }
    return history_.endsWithin(stale.read.touch->object);
  }

  /// While the next kernel runs, the host takes its first look at the result that it fetched last.
  bool consumesEarlierResult(const Stale &stale) const {
    const std::span<const Entry> before =
        history_.of(stale.read.touch->object, 0, stale.write.time);
    return !before.empty() && before.back().touch->changes() &&
           history_.partnerOf(before.back()) == stale.link.device &&
           !study_.timeline.graph.isComplete(history_.at(stale.write.time).node, stale.read.time);
  }

  /// The same for a result that was still on its way when the kernel was started, or that the loop
  /// fetches in other rounds.
  ///   fetchAsync(frame, field, stream);   advance<<<grid, block, 0, stream>>>(field);
  ///   cudaStreamSynchronize(stream);   save(frame);
  bool readsSnapshot(const Stale &stale) const {
    const auto before =
        history_.of(stale.read.touch->object, 0, stale.write.time) | std::views::reverse;
    const auto last = std::ranges::find_if(before, [&](const Entry &entry) {
      return entry.touch->changes() || !history_.at(entry.time).isSummary;
    });
    if (last == before.end() || !last->touch->changes() ||
        history_.partnerOf(*last) != stale.link.device)
      return false;
    const Time fetch = last->time;
    if (history_.at(fetch).isSummary)
      return std::ranges::count(history_.at(stale.read.time).event->counters,
                                history_.at(fetch).event->counters.front()) != 0;
    return !study_.timeline.graph.isComplete(history_.at(fetch).node, stale.write.time) &&
           std::ranges::any_of(history_.of(stale.link.device, 0, fetch),
                               [&](const Entry &entry) { return history_.isResult(entry); });
  }

  const Study &study_;
  Footprints &footprints_;
  const History &history_;
  const Traffic &traffic_;
  std::span<const Link> links_;
  std::uint64_t &work_;
};

} // namespace

std::optional<std::pair<ObjectId, Link>> mirrorAt(const Study &study, Time time) {
  const Operation &operation = study.timeline.operations[time];
  const auto *mirror = operation.as<Mirror>();
  if (!mirror) return std::nullopt;
  Frame &frame = *operation.frame;
  const Term host = frame(mirror->host.address);
  const Term device = frame(mirror->device);
  const Term size = frame(mirror->host.size);
  if (!host.isConstant() || !device.isConstant() || !size) return std::nullopt;
  const ObjectId own = objectAt(host.value());
  const Int begin = host.value() - baseOf(own);
  if (!size.isConstant() && (begin != 0 || size != frame(study.context.object(own).size)))
    return std::nullopt;
  const ObjectId object = objectAt(device.value());
  return std::pair(own, Link{mirror->isOwned ? Link::Kind::OwnedMirror : Link::Kind::Mirror, time,
                             object,
                             size.isConstant() ? Span{begin, begin + size.value()}
                                               : study.footprints.extentOf(own, frame),
                             device.value() - baseOf(object) - begin});
}

std::optional<Doubt> meansNewValues(const Study &study, const History &history,
                                    const Traffic &traffic, std::span<const Link> links,
                                    Stale &stale, std::uint64_t &work) {
  return Intent(study, history, traffic, links, work).evidenceFor(stale);
}

} // namespace hetcheck::ordering
