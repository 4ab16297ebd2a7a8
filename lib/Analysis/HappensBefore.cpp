#include "hetcheck/Analysis/HappensBefore.h"

#include "Order/LastGroup.h"
#include "Order/Schedule.h"
#include "hetcheck/Analysis/Conflicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

using Kind = Sync::Kind;
using order::Run;
using Reach = order::Skeleton::Reach;

/// Where the code calls the wrapper that holds the instruction, if it is in one.
unsigned lineOf(const Sync &sync) {
  return (sync.site->caller ? sync.site->caller : sync.site)->place.line;
}

bool isRegular(const order::Schedule &schedule) {
  return schedule.obstacle.empty() &&
         std::ranges::none_of(schedule.runs, [](const Run &run) { return run.hang.has_value(); });
}

} // namespace

HappensBefore::HappensBefore(Context &context, const Launch &launch)
    : context_(context), launch_(launch) {
  const bool polls =
      launch.exitLeavesBarriers && std::ranges::count(launch.syncs, Kind::Poll, &Sync::kind) != 0;
  if (!polls && !launch.needsSchedule) return;
  if (const auto gap = std::ranges::find_if(launch.gaps, &Gap::maySynchronise);
      gap != launch.gaps.end()) {
    if (launch.needsSchedule) failure_ = gap->reason;
    return;
  }
  if (polls) schedule_ = std::make_unique<order::Schedule>(context, launch, true);

  if (polls && !isRegular(*schedule_)) schedule_.reset();
  if (schedule_ || !launch.needsSchedule) return;
  schedule_ = std::make_unique<order::Schedule>(context, launch, false);
  if (schedule_->obstacle.empty()) return;
  failure_ = "could not follow " + schedule_->obstacle;
  schedule_.reset();
}

HappensBefore::~HappensBefore() = default;

Term HappensBefore::intervalOf(const Pair &pair, const Access &access) const {
  const bool isInGroup = pair.kind() == Pair::Kind::SameGroup;
  if (access.flight != Flight::None && schedule_ &&
      (isInGroup || schedule_->skeleton.reach == Reach::Grid))
    return {};
  if (!isInGroup) return access.clocks[GridClock];
  return access
      .clocks[context_.object(access.object).space == Space::Shared ? SharedClock : GlobalClock];
}

Term HappensBefore::withinOneInterval(Pair &pair, const Access &first, const Access &second) const {
  const Term own = intervalOf(pair, first);
  const Term other = intervalOf(pair, second);
  if (!own || !other) return context_.terms().constant(1);
  const auto agree = [&](unsigned clock) {
    return eq(first.clocks[clock], pair.second(second.clocks[clock]));
  };
  Term together = both(agree(GridClock), eq(own, pair.second(other)));
  if (pair.kind() != Pair::Kind::SameGroup) return together;
  for (unsigned clock = Tile2Clock; clock <= Tile64Clock; ++clock)
    if (!agree(clock).is(1))
      together = both(together, either(agree(clock), negation(pair.shareTile(tileWidth(clock)))));
  return first.byLibrary || second.byLibrary ? both(together, agree(CopyClock)) : together;
}

Term HappensBefore::unordered(Certainty certainty, Pair &pair, const Access &first,
                              const Access &second) {
  Terms &terms = context_.terms();
  const bool isForProof = certainty != Certainty::Surely;
  const bool isAcross = pair.kind() == Pair::Kind::OtherGroups;
  if (isAcross)
    for (const auto &[earlier, later] : {std::pair(&first, &second), std::pair(&second, &first)})
      if (const auto handover = order::handoverBetween(context_, launch_, *earlier, *later)) {
        if (handover->counter != 0) clearedCounters_.insert(handover->counter);
        return ne(handover->column, pair.second(handover->column));
      }
  if (!schedule_) {
    const auto mayOrder = [&](const Sync &sync) {
      const Gap gap{.order = sync.order,
                    .counter = sync.counters.empty() ? Term() : sync.counters[0]};
      return !order::isUndirected(sync) && sync.kind != Kind::Initialise &&
             (gap.mayPrecede(first) || gap.mayPrecede(second));
    };
    return terms.constant(isForProof || failure_.empty() ||
                          std::ranges::none_of(launch_.syncs, mayOrder));
  }
  const Reach reach = schedule_->skeleton.reach;
  if (isAcross && reach == Reach::Group) return terms.constant(1);
  const Term together = isForProof || guesses().empty()
                            ? schedule_->unordered(certainty, pair, first, second)
                            : terms.constant(0);
  return isAcross && reach == Reach::Cluster ? either(negation(pair.shareCluster()), together)
                                             : together;
}

bool HappensBefore::coversPolling() const {
  return schedule_ && schedule_->skeleton.hasFlags && !launch_.hasOtherSpins;
}

bool HappensBefore::isToFlag(const Access &access) const {
  return schedule_ && access.isVolatile && schedule_->skeleton.isFlag(access);
}

std::string HappensBefore::obstacle() const {
  if (!schedule_) return failure_;
  if (std::ranges::all_of(schedule_->cases.all, &order::Case::isExtra))
    return "could not follow its synchronisation for the sizes of this launch";
  for (const Run &run : schedule_->runs) {
    if (!run.irregularity.empty()) return run.irregularity;
    if (run.hang)
      return fmt::format("{} at line {} may never end", run.hang->wait->name,
                         run.hang->wait->site->place.line);
  }
  return {};
}

std::vector<std::pair<Term, Int>> HappensBefore::bounds() const {
  return schedule_ ? schedule_->cases.bounds : std::vector<std::pair<Term, Int>>();
}

std::vector<std::pair<Term, Int>> HappensBefore::guesses() const {
  return schedule_ ? schedule_->cases.guesses : std::vector<std::pair<Term, Int>>();
}

std::map<unsigned, Int> HappensBefore::rounds() const {
  std::map<unsigned, Int> byLine;
  if (schedule_)
    for (const Loop *loop : schedule_->cases.boundedLoops)
      byLine[loop->site->place.line] = schedule_->cases.rounds;
  return byLine;
}

std::vector<std::string> HappensBefore::assumptions() const {
  std::set<std::string> texts;
  for (const ObjectId counter : clearedCounters_)
    texts.insert(fmt::format("{} starts at 0", context_.object(counter).name));
  if (schedule_)
    for (const Run &run : schedule_->runs) {
      for (const ObjectId flag : run.clearedFlags)
        texts.insert(fmt::format("{} starts at 0", context_.object(flag).name));
      for (const Sync *arrival : run.earlyArrivals)
        texts.insert(fmt::format("no warp comes to the barrier at line {} twice in one phase",
                                 lineOf(*arrival)));
      for (const Sync *wait : run.lateWaits)
        texts.insert(
            fmt::format("no thread is a whole phase late for the wait at line {}", lineOf(*wait)));
    }
  return {texts.begin(), texts.end()};
}

// Inputs are no excuse if all that give it enough to do make it hang.
std::optional<Hang> HappensBefore::hang() const {
  if (!schedule_) return std::nullopt;
  const std::deque<Run> &runs = schedule_->runs;
  const auto keyOf = [](const Run &run) {
    return std::pair(!run.hang || !run.irregularity.empty(), run.cast.actions);
  };
  const auto run = std::ranges::min_element(runs, {}, keyOf);
  if (keyOf(*run).first) return std::nullopt;
  order::Case values = schedule_->cases.all[run - runs.begin()];
  const order::Actor &actor = run->cast.actors[run->hang->actor];
  values.setGroup(launch_, actor.group);
  values.setItem(launch_, actor.item);
  const bool isAvoidable =
      schedule_->skeleton.countsInputs || std::ranges::any_of(runs, [&](const Run &other) {
        return !other.hang && other.cast.actions >= run->cast.actions;
      });
  return Hang{run->hang->wait,
              run->hang->setUp,
              run->hang->lack,
              std::move(values.values),
              !values.inputs.empty() && isAvoidable,
              !guesses().empty() || (!launch_.site && run->hang->isUnused)};
}

} // namespace hetcheck
