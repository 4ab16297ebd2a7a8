// A kernel reads device memory that nothing uploaded or wrote. Writes count with all the bytes that
// they may reach, so only a real gap is reported.
#include "Common/OrderWording.h"
#include "EachCheck.h"
#include "hetcheck/Analysis/AnyPath.h"
#include "hetcheck/Analysis/History.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

/// What has been done to an object so far.
struct Coverage {
  Spans unwritten;
  std::vector<const Touch *> writes;
  /// Those that reach no byte under these inputs.
  std::vector<const Touch *> idle;
};

/// An atomic addition needs the old value; other atomics may only exchange it.
bool needsOldValue(const Touch &touch) {
  if (!touch.access || touch.access->afterSpin) return false;
  return touch.kind == Touch::Kind::Read || touch.access->accumulates;
}

/// Whether a write of the same launch may come first, in this work-item or, after a barrier or in
/// an earlier iteration, in another.
bool mayPrecede(const Touch &write, const Access &read) {
  if (!write.access) return true;
  const Access &store = *write.access;
  if (store.accumulates) return &store != &read && store.order < read.order;
  const bool shareLoop =
      !store.counters.empty() && !read.counters.empty() && store.counters[0] == read.counters[0];
  return store.order < read.order ||
         (shareLoop && (store.offset != read.offset || store.guard != read.guard));
}

class Check {
public:
  Check(const Study &study, Ledger &ledger, Reported &reported)
      : study_(study), history_(study), matters_(history_.outputsThatLeaveKernels()),
        ledger_(ledger), reported_(reported) {}

  void visit(Time time) {
    const Operation &operation = history_.at(time);
    for (const Touch &touch : operation.touches)
      if (!operation.isSummary && needsOldValue(touch) && history_.isKnown(touch.object, time))
        examine(time, touch);
    for (const Touch &touch : operation.touches) {
      if (touch.kind != Touch::Kind::Write) continue;
      Coverage &coverage = coverageOf(touch);
      if (coverage.unwritten.empty()) continue;
      subtract(coverage.unwritten, study_.footprints.hullOf(touch));
      (study_.footprints.hullOf(touch).isEmpty() ? coverage.idle : coverage.writes)
          .push_back(&touch);
    }
  }

private:
  Coverage &coverageOf(const Touch &touch) {
    const auto [entry, isNew] = coverage_.try_emplace(touch.object);
    const MemoryObject &object = study_.context.object(touch.object);
    if (isNew && !object.initialised &&
        (object.space == Space::Device || object.space == Space::Managed))
      entry->second.unwritten = {study_.footprints.extentOf(touch.object, *touch.frame)};
    return entry->second;
  }

  void examine(Time time, const Touch &read) {
    const Coverage &coverage = coverageOf(read);
    const std::pair key(placeOf(history_.at(time).event->site),
                        placeOf(study_.context.object(read.object).site));
    if (coverage.unwritten.empty() || reported_.contains(key)) return;
    Spans gaps = coverage.unwritten;
    std::vector<const Touch *> concerned = coverage.writes;
    for (const History::Entry &own : history_.of(read.object, time, time + 1)) {
      if (!own.touch->changes() || !mayPrecede(*own.touch, *read.access)) continue;
      subtract(gaps, study_.footprints.hullOf(*own.touch));
      concerned.push_back(own.touch);
    }
    const Touch *lastWrite = concerned.empty() ? nullptr : concerned.back();
    concerned.push_back(&read);
    for (const Span gap : gaps) {
      const Meeting meeting = study_.footprints.meet(read, gap);
      if (!meeting) continue;
      const Operation &launch = history_.at(time);
      // A counter that was never cleared is wrong whether or not the data adds to it.
      const bool isUncleared =
          !lastWrite && read.access->accumulates && history_.isUsed({time, &read});
      Doubt doubt = std::max(meeting.doubt.value_or(Doubt::None),
                             bothHappen(study_.timeline, launch, launch).value_or(Doubt::OneRun));
      if (meeting.dataDependent > 0 && !isUncleared) doubt = Doubt::Data;
      if ((lastWrite && restsOnGuesses(study_, concerned)) ||
          restsOnGuesses(study_, coverage.idle) ||
          (doubt == Doubt::None && isWrittenForOtherCallers(launch, read.object)))
        doubt = Doubt::Inputs;
      // Nothing depends on what a kernel that is run only to be timed computes.
      if ((lastWrite && (isPadding(read, gap) || isPartOfElement(read, gap))) || !matters_[time] ||
          !history_.hasUsedOutput(time))
        doubt = Doubt::Unused;
      ledger_.report(nullptr, describe(launch, read, meeting, gap, lastWrite), doubt);
      if (doubt == Doubt::None) reported_.insert(key);
      return;
    }
  }

  /// A caller that is not seen may always pass what leads to a write which this replay leaves out.
  ///   if (values && isValid(plan)) cudaMemcpy(copy, values, bytes, cudaMemcpyHostToDevice);
  ///   scale<<<blocks, 256>>>(copy);
  bool isWrittenForOtherCallers(const Operation &launch, ObjectId object) const {
    const HostRun &run = study_.timeline.run;
    const auto isFromCaller = [&](Term symbol) {
      return symbol.has(trait::Parameter) &&
             std::ranges::none_of(run.defaults,
                                  [&](const auto &own) { return own.first == symbol; });
    };
    std::set<const HostEvent *> replayed;
    for (const Operation &operation : study_.timeline.operations) replayed.insert(operation.event);
    return std::any_of(run.events.data(), launch.event, [&](const HostEvent &event) {
      return !replayed.contains(&event) &&
             writtenBy(study_.context.program(), {&event, 1}).contains(object) &&
             std::ranges::any_of(symbolsOf(assuming(event.guard, launch.event->guard)),
                                 isFromCaller) &&
             !study_.context.solver().refutes(both(event.guard, launch.event->guard));
    });
  }

  /// The load of a whole struct takes its padding along, and members that may not be used.
  bool isPartOfElement(const Touch &read, Span gap) const {
    return read.access->isWhole && gap.end - gap.begin < study_.footprints.shapeOf(read).size;
  }

  /// A short tail beyond the upload of a whole array. Kernels load such padding and discard it.
  bool isPadding(const Touch &read, Span gap) const {
    Footprints &footprints = study_.footprints;
    if (gap.end != footprints.extentOf(read.object, *read.frame).end || gap.end >= 2 * gap.begin)
      return false;
    for (const History::Entry &entry : history_.of(read.object))
      for (const Touch &source : history_.at(entry.time).touches)
        if (source.range && source.object != read.object && !source.changes() &&
            footprints.extentOf(source.object, *source.frame).end == gap.begin)
          return true;
    return false;
  }

  Finding describe(const Operation &launch, const Touch &read, const Meeting &meeting, Span gap,
                   const Touch *lastWrite) const {
    Finding finding = findingOf("uninitialized-read", placeOf(read.site),
                                fmt::format("{} reads {}{}, which nothing has uploaded or written",
                                            nameOf(study_, launch), lastWrite ? "a part of " : "",
                                            nameOf(study_, read.object)));
    // One short or missing upload shows in every kernel that follows.
    const Place made = placeOf(study_.context.object(read.object).site);
    finding.cause = fmt::format("{}:{} {}", made.path, made.line, nameOf(study_, read.object));
    finding.notes.push_back({placeOf(launch.event->site), "launched here", true});
    addCallChain(finding, launch.event->site);
    if (const Site *site = study_.context.object(read.object).site)
      finding.notes.push_back({site->place, "allocated here, with no contents"});
    if (lastWrite)
      finding.notes.push_back(
          {placeOf(lastWrite->site),
           fmt::format("this leaves out bytes {} to {}, and byte {} is read", toString(gap.begin),
                       toString(gap.end - 1), toString(meeting.byte))});
    finding.notes.push_back(
        {placeOf(launch.event->site), "copy to those bytes, or fill them, before this"});
    return finding;
  }

  const Study &study_;
  const History history_;
  std::vector<bool> matters_;
  Ledger &ledger_;
  Reported &reported_;
  std::map<ObjectId, Coverage> coverage_;
};

} // namespace

void checkUninitializedDeviceRead(const Study &study, Ledger &ledger, Reported &reported) {
  Check check(study, ledger, reported);
  for (Time time = 0; time < study.timeline.operations.size(); ++time) check.visit(time);
}

} // namespace hetcheck::ordering
