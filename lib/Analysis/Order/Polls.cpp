// Polling orders only what it waits for. A store that a poll happened to see counts for a proof
// only if no choice of the others, in any order, could have ended the loop without it.
//   while (atomicAdd(&arrived, 0) < gridDim.x - 1) {}      // any one block may still be at work
#include "Run.h"

#include <algorithm>

namespace hetcheck::order {
namespace {

using Kind = Sync::Kind;

constexpr std::size_t MaxValues = 1024;
constexpr std::size_t MaxWork = 40'000'000;

/// What may have been done to a flag while one store is held back.
struct Others {
  std::uint32_t condition = 0;
  /// Its value after all that the poll knows of, and the poller's own latest addition.
  Int start = 0, own = 0;
  /// How often each amount may be added, and the values that may be stored.
  std::map<Int, unsigned> added;
  std::set<Int> stored;

  auto operator<=>(const Others &) const = default;
};

bool canEnd(const Action &poll, const Others &others) {
  std::set<Int> values = others.stored;
  values.insert(others.start);
  for (const auto &[amount, count] : others.added)
    for (const Int base : std::set(values))
      for (unsigned times = 1; times <= count; ++times) {
        values.insert(wrapped(base + amount * times, *poll.sync));
        if (values.size() > MaxValues) return true;
      }
  Valuation scratch;
  for (const Int before : poll.sync->drawn ? values : std::set{others.own})
    for (const Int seen : values)
      if (pollEnds(poll, seen, wrapped(before - others.own, *poll.sync), scratch) != 0) return true;
  return false;
}

class Polls {
public:
  Polls(const Run &run, std::span<const FlagUse> uses, Int initial)
      : run_(run), uses_(uses), initial_(initial) {}

  bool areForced() {
    std::size_t lastSet = 0;
    for (std::size_t index = 0; index < uses_.size(); ++index) {
      const Kind kind = actionOf(uses_[index]).kind;
      if (kind == Kind::Set) lastSet = index;
      for (std::size_t seen = lastSet; kind == Kind::Poll && seen < index; ++seen)
        if (actionOf(uses_[seen]).kind != Kind::Poll && !precedes(uses_[seen], uses_[index]) &&
            !isNeeded(uses_[index], uses_[seen]))
          return false;
    }
    return true;
  }

private:
  const Action &actionOf(FlagUse use) const {
    return run_.cast.actors[use.actor].script->actions[use.position];
  }

  bool precedes(FlagUse first, FlagUse second) const {
    return (first.actor == second.actor && run_.cast.actors[first.actor].size == 1 &&
            first.position < second.position) ||
           run_.knows(second.actor, second.position, Lane::Control, {first.actor, first.position});
  }

  bool isNeeded(const FlagUse &poll, const FlagUse &held) {
    const Action &action = actionOf(poll);
    work_ += uses_.size();
    if (work_ > MaxWork || (action.sync->drawn && run_.cast.actors[poll.actor].size > 1))
      return false;
    Others others{action.ends.id(), initial_};
    for (const FlagUse &use : uses_) {
      const Action &other = actionOf(use);
      if (other.kind == Kind::Poll || &use == &held || precedes(held, use) || precedes(poll, use))
        continue;
      if (!precedes(use, poll) && other.kind == Kind::Set) {
        others.stored.insert(wrapped(other.amount, *other.sync));
      } else if (!precedes(use, poll)) {
        ++others.added[other.amount];
      } else {
        others.start =
            wrapped(other.amount + (other.kind == Kind::Add ? others.start : 0), *other.sync);
        if (use.actor == poll.actor && action.sync->drawn) others.own = other.amount;
      }
    }
    const auto [known, isNew] = answers_.try_emplace(others);
    if (isNew) known->second = !canEnd(action, others);
    return known->second;
  }

  const Run &run_;
  std::span<const FlagUse> uses_;
  Int initial_;
  std::size_t work_ = 0;
  std::map<Others, bool> answers_;
};

} // namespace

Int wrapped(Int value, const Sync &sync) { return value & ((Int(1) << (8 * sync.bytes)) - 1); }

std::optional<Int> pollEnds(const Action &poll, Int seen, Int drawn, Valuation &scratch) {
  const Sync &sync = *poll.sync;
  for (const auto &[symbol, value] : {std::pair(sync.seen, seen), std::pair(sync.drawn, drawn)})
    if (symbol)
      scratch.set(symbol,
                  value > symbol.range().high ? value - (Int(1) << (8 * sync.bytes)) : value);
  return scratch(poll.ends);
}

bool arePollsForced(const Run &run, std::span<const FlagUse> uses, Int initial) {
  return Polls(run, uses, initial).areForced();
}

} // namespace hetcheck::order
