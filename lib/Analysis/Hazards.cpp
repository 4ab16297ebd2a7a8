#include "hetcheck/Analysis/Hazards.h"

#include <algorithm>
#include <ranges>

namespace hetcheck::ordering {
namespace {

/// Pairs of touches compared in one timeline.
constexpr std::uint64_t MaxComparisons = 20'000'000;
/// A pair of places that gave a doubtful hazard this often is not tried for a sure one again.
constexpr unsigned MaxDoubted = 4;

/// What one operation does to one object.
struct Usage {
  Time time = 0;
  std::span<const Touch> touches;
  bool changes = false;
};

std::vector<Usage> usagesOf(const Operation &operation, Time time) {
  std::vector<Usage> usages;
  for (const Touch &touch : operation.touches) {
    if (usages.empty() || usages.back().touches.front().object != touch.object)
      usages.push_back({time, {&touch, 0}});
    Usage &usage = usages.back();
    usage.touches = {usage.touches.data(), usage.touches.size() + 1};
    usage.changes |= touch.changes();
  }
  return usages;
}

/// A kernel can order itself after others, and after the host, by polling memory. One that reads
/// the same bytes in every iteration of a loop is waiting for them to change.
bool maySynchronise(const Touch &touch) {
  if (!touch.launch) return false;
  if (std::ranges::any_of(touch.launch->gaps, &Gap::maySynchronise)) return true;
  const Access *access = touch.access;
  if (!access) return false;
  const bool spins = !writes(access->kind) && !access->counters.empty() &&
                     !access->offset.has(trait::Varying) &&
                     access->guard.has(trait::Lost | trait::Polled);
  return spins || access->afterSpin || access->kind == AccessKind::AtomicRead ||
         (access->value && !writes(access->kind) && access->value.has(trait::Polled));
}

class Search {
public:
  Search(const Study &study, const HazardFilter &filter,
         const std::function<void(const Hazard &)> &report)
      : study_(study), operations_(study.timeline.operations), graph_(study.timeline.graph),
        filter_(filter), report_(report) {}

  void visit(Time time, bool isSubject) {
    const Operation &operation = operations_[time];
    const auto *command = operation.as<Command>();
    for (const Usage &usage : usagesOf(operation, time)) {
      const Touch &touch = usage.touches.front();
      std::vector<Usage> &pending = pending_[touch.object];
      if (isSubject && !operation.isSummary) compare(pending, usage);
      if (!command && touch.kind == Touch::Kind::Release) pending.clear();
      const bool isStaged =
          command && command->sourceIsStaged && command->source && touch.range == &*command->source;
      if (command && !operation.isSummary && !isStaged) pending.push_back(usage);
    }
  }

private:
  void compare(std::vector<Usage> &pending, const Usage &usage) {
    if (comparisons_ > MaxComparisons) return study_.footprints.exhaust();
    comparisons_ += pending.size();
    std::erase_if(pending, [&](const Usage &old) {
      return graph_.isComplete(operations_[old.time].node, usage.time);
    });
    const Operation &later = operations_[usage.time];
    const bool isRepeated = study_.context.object(usage.touches.front().object).isRepeated;
    for (const Usage &old : std::views::reverse(pending)) {
      const Operation &earlier = operations_[old.time];
      if ((!old.changes && !usage.changes) || (isRepeated && earlier.frame != later.frame) ||
          (later.as<Command>() && graph_.precedes(earlier.node, later.node)) ||
          !filter_.isWanted(earlier, later))
        continue;
      std::optional<Doubt> doubt = bothHappen(study_.timeline, earlier, later);
      if (!doubt) continue;
      if (isRepeated && later.as<Command>()) doubt = Doubt::OnePointer;
      if (graph_.mayBeComplete(earlier.node, usage.time)) doubt = Doubt::MayWait;
      unsigned &doubted = doubted_[{earlier.event->site, later.event->site}];
      if (doubted >= (doubt == Doubt::None ? MaxDoubted : 1)) continue;
      if (const std::optional<Hazard> hazard = surest(old, usage, *doubt)) {
        doubted += hazard->meeting.doubt == Doubt::None ? 0 : 1;
        report_(*hazard);
      }
    }
  }

  std::optional<Hazard> surest(const Usage &old, const Usage &usage, Doubt doubt) {
    std::optional<Hazard> found;
    comparisons_ += old.touches.size() * usage.touches.size();
    for (const Touch &first : old.touches) {
      for (const Touch &second : usage.touches) {
        if (!first.changes() && !second.changes()) continue;
        Hazard hazard{old.time, usage.time, &first, &second,
                      study_.footprints.meet(first, {0, Unbounded}, &second)};
        if (!hazard.meeting || !filter_.weigh(hazard)) continue;
        if (doubt != Doubt::None)
          hazard.meeting.doubt = doubt;
        else if (maySynchronise(first) || maySynchronise(second))
          hazard.meeting.doubt = Doubt::Polling;
        else if (needsGuesses(hazard))
          hazard.meeting.doubt = Doubt::Inputs;
        if (hazard.meeting.doubt == doubt) return hazard;
        if (!found) found = hazard;
      }
    }
    return found;
  }

  /// Parts of an object can be kept apart by a relation between inputs; its start and all of it
  /// cannot.
  bool needsGuesses(const Hazard &hazard) const {
    Footprints &footprints = study_.footprints;
    const Span all = footprints.extentOf(hazard.first->object, *hazard.first->frame);
    const Span first = footprints.hullOf(*hazard.first);
    const Span second = footprints.hullOf(*hazard.second);
    return (first.begin != 0 || second.begin != 0) && !first.covers(all) && !second.covers(all) &&
           restsOnGuesses(study_, std::array{hazard.first, hazard.second});
  }

  const Study &study_;
  const std::vector<Operation> &operations_;
  const Graph &graph_;
  const HazardFilter &filter_;
  const std::function<void(const Hazard &)> &report_;
  std::map<ObjectId, std::vector<Usage>> pending_;
  std::map<std::pair<const Site *, const Site *>, unsigned> doubted_;
  std::uint64_t comparisons_ = 0;
};

} // namespace

template <typename Later>
void findHazards(const Study &study, const HazardFilter &filter,
                 const std::function<void(const Hazard &)> &report) {
  Search search(study, filter, report);
  for (Time time = 0; time < study.timeline.operations.size(); ++time)
    search.visit(time, study.timeline.operations[time].as<Later>() != nullptr);
}

template void findHazards<HostUse>(const Study &, const HazardFilter &,
                                   const std::function<void(const Hazard &)> &);
template void findHazards<Command>(const Study &, const HazardFilter &,
                                   const std::function<void(const Hazard &)> &);

bool restsOnGuesses(const Study &study, std::span<const Touch *const> touches) {
  std::set<std::uint32_t> guesses;
  for (const Touch *touch : touches)
    Footprints::addGuesses(study.timeline.scenario, *touch, guesses);
  return guesses.size() > 1;
}

} // namespace hetcheck::ordering
