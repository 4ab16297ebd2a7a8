#include "Cast.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::order {
namespace {

using Kind = Sync::Kind;

constexpr std::size_t MaxSteps = 20'000, MaxActions = 400'000, MaxActors = 1200;
constexpr Int MaxItems = 300'000;
/// With more warps than this, they are told apart only if a barrier needs that.
constexpr Int MaxIdleWarps = 128;
constexpr Int BarrierBytes = 8;

/// Follows one work-item through the skeleton.
class Writer {
public:
  Writer(const Skeleton &skeleton, Valuation &values, Script &script)
      : skeleton_(skeleton), values_(values), script_(script) {}

  /// Returns why it could not; empty if it could.
  std::string run() {
    body();
    return obstacle_;
  }

private:
  Int valueOf(Term term, const Step &step) {
    const std::optional<Int> value = values_(term);
    if (!value && obstacle_.empty())
      obstacle_ = fmt::format("the synchronisation at line {}", step.site->place.line);
    return value.value_or(0);
  }

  bool isHere(const Step &step) const {
    return step.counters.size() == loops_.size() &&
           (loops_.empty() || step.counters.back() == loops_.back()->counter);
  }

  void body() {
    auto loop = skeleton_.loops.begin();
    const auto loopsBefore = [&](std::uint32_t order) {
      for (; loop != skeleton_.loops.end() && (*loop)->order < order; ++loop)
        if (isHere(**loop)) repeat(**loop);
    };
    for (const Sync &sync : skeleton_.syncs) {
      if (!isHere(sync)) continue;
      loopsBefore(sync.order);
      if (valueOf(sync.guard, sync) != 0) add(sync);
    }
    loopsBefore(UINT32_MAX);
  }

  void repeat(const Loop &loop) {
    if (valueOf(loop.guard, loop) == 0) return;
    const Int trips = valueOf(loop.trips, loop);
    loops_.push_back(&loop);
    for (int round = 0; round <= trips && obstacle_.empty(); ++round) {
      if (++steps_ + script_.actions.size() > MaxSteps)
        obstacle_ = fmt::format("so many rounds of the loop at line {}", loop.site->place.line);
      values_.set(loop.counter, round);
      rounds_.push_back(round);
      script_.rounds[&loop].push_back(rounds_);
      body();
      rounds_.pop_back();
    }
    loops_.pop_back();
  }

  void add(const Sync &sync) {
    Action action{&sync, sync.kind};
    if (sync.offset) action.offset = valueOf(sync.offset, sync);
    if (sync.peer) action.peer = int(valueOf(sync.peer, sync));
    if (sync.kind == Kind::Poll)
      action.ends = withValues(sync);
    else if (sync.amount)
      action.amount = valueOf(sync.amount, sync);
    Int &open = batches_[sync.flight];
    if (sync.kind == Kind::Commit) ++open;
    if (sync.kind == Kind::Finish)
      open = action.amount =
          sync.amount ? std::min(open, action.amount) : std::max<Int>(open - 1, 0);
    if (sync.kind >= Kind::JoinProducers && sync.kind <= Kind::Release)
      addForPipeline(action);
    else
      append(action);
  }

  Term withValues(const Sync &poll) {
    TermMap<Term> known;
    for (const Term symbol : symbolsOf(poll.amount))
      if (symbol != poll.seen && symbol != poll.drawn)
        known[symbol] = symbol.terms().constant(valueOf(symbol, poll));
    return substitute(poll.amount, known);
  }

  /// The barriers that say full come first, then those that say empty.
  void addForPipeline(Action action) {
    const Kind kind = action.kind;
    const Int stages = std::max<Int>(action.amount, 1);
    const Int start = action.offset;
    const auto on = [&](bool isFull, Int turn, Kind what, Int amount) {
      action.offset = start + ((isFull ? 0 : stages) + turn % stages) * BarrierBytes;
      action.kind = what;
      action.amount = amount;
      append(action);
    };
    auto &[head, tail] = turns_[{action.sync->object, start}];
    if (kind == Kind::Acquire) return on(false, head, Kind::Wait, head / stages % 2 ^ 1);
    if (kind == Kind::Produce) return on(true, head++, Kind::Track, 1);
    if (kind == Kind::Consume) return on(true, tail, Kind::Wait, tail / stages % 2);
    if (kind == Kind::Release) return on(false, tail++, Kind::Arrive, 1);
    for (Int stage = 0; stage < stages; ++stage)
      on(kind == Kind::JoinProducers, stage, Kind::Join, 1);
  }

  void append(const Action &action) {
    script_.actions.push_back(action);
    script_.moments.push_back(momentOf(*action.sync, loops_, rounds_));
  }

  const Skeleton &skeleton_;
  Valuation &values_;
  Script &script_;
  std::vector<const Loop *> loops_;
  Rounds rounds_;
  std::size_t steps_ = 0;
  std::map<Flight, Int> batches_;
  /// By pipeline: how many stages it has produced, and released.
  std::map<std::pair<ObjectId, Int>, std::pair<Int, Int>> turns_;
  std::string obstacle_;
};

std::vector<Int> valuesOf(std::span<const Term> terms, const Valuation &values) {
  std::vector<Int> all;
  for (const Term term : terms) all.push_back(values(term).value_or(Unbounded));
  return all;
}

} // namespace

Moment momentOf(const Step &step, std::span<const Loop *const> loops, const Rounds &rounds) {
  Moment moment;
  for (std::size_t depth = 0; depth < loops.size(); ++depth)
    moment.insert(moment.end(), {loops[depth]->order, std::uint32_t(rounds[depth])});
  moment.push_back(step.order);
  return moment;
}

std::uint32_t Script::positionOf(const Moment &moment) const {
  return std::uint32_t(std::ranges::lower_bound(moments, moment) - moments.begin());
}

Cast castOf(const Skeleton &skeleton, Case &values) {
  const Launch &launch = skeleton.launch;
  constexpr const char *TooLarge = "the synchronisation of so many threads";
  if (values.groups() > Int(MaxActors) || values.groups() * values.items() > MaxItems)
    return {TooLarge};
  Cast cast;
  cast.hasWarps =
      values.groups() * values.items() <= MaxIdleWarps * launch.warpSize ||
      std::ranges::any_of(skeleton.syncs, [](const Sync &sync) {
        return sync.kind == Kind::WarpBarrier || (sync.kind == Kind::NumberedWait && sync.amount);
      });
  const bool rolesVary =
      std::ranges::any_of(skeleton.parts.roles, [](Term role) { return role.has(trait::Group); });
  std::vector<std::vector<Int>> roles;
  std::map<std::pair<std::vector<Int>, std::vector<Int>>, const Script *> written;
  for (unsigned group = 0; group < values.groups(); ++group) {
    values.setGroup(launch, group);
    std::vector<Int> features;
    for (const Feature &feature : skeleton.parts.features)
      features.push_back(values.values(feature.term).value_or(Unbounded));
    if (rolesVary) roles.clear();
    std::size_t firstOfWarp = 0;
    for (unsigned item = 0; item < values.items(); ++item) {
      if (item == 0 || (cast.hasWarps && item % launch.warpSize == 0))
        firstOfWarp = cast.actors.size();
      if (item == roles.size()) {
        values.setItem(launch, item);
        roles.push_back(valuesOf(skeleton.parts.roles, values.values));
      }
      const std::span<Actor> warp = std::span(cast.actors).subspan(firstOfWarp);
      if (const auto same = std::ranges::find_if(
              warp, [&](const Actor &actor) { return actor.script->role == roles[item]; });
          same != warp.end()) {
        ++same->size;
        continue;
      }
      const Script *&script = written[{features, roles[item]}];
      if (!script) {
        values.setItem(launch, item);
        script = &cast.scripts.emplace_back(Script{.role = roles[item]});
        cast.obstacle = Writer(skeleton, values.values, cast.scripts.back()).run();
      }
      cast.actors.push_back({script, group, cast.hasWarps ? item / launch.warpSize : 0, item, 1});
      cast.actions += script->actions.size();
      if (cast.actions > MaxActions || cast.actors.size() > MaxActors) cast.obstacle = TooLarge;
      if (!cast.obstacle.empty()) return cast;
    }
  }
  return cast;
}

} // namespace hetcheck::order
