// Waits go on as soon as they can, and what ends a phase comes only when nothing else can move. So
// the run gives the least order that it can, and no waiter misses a phase that it could have seen.
#include "Run.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hetcheck::order {
namespace {

using Kind = Sync::Kind;
using Counts = std::vector<std::uint32_t>;

/// What some work-items have known or done, gathered for those who will wait for them.
class Pool {
public:
  void add(const Knowledge &knowledge) {
    if (knowledge == last_) return;
    last_ = knowledge;
    counts.resize(knowledge->size());
    for (std::size_t index = 0; index < counts.size(); ++index)
      counts[index] = std::max(counts[index], (*knowledge)[index]);
  }
  void raise(std::size_t index, std::uint32_t value) {
    counts[index] = std::max(counts[index], value);
  }

  Counts counts;

private:
  Knowledge last_;
};

struct Gate {
  std::uint32_t component = 0;
  const Sync *setUp = nullptr;
  /// `ended` goes on counting when it is set up anew, from `firstPhase`.
  std::uint32_t ended = 0, firstPhase = 0;
  Int expected = 0, arrived = 0, dropped = 0, announced = 0, delivered = 0;
  Pool pool;
  /// As of the end of the latest phase.
  Knowledge published;
  /// The steps that must come before the end of the current phase.
  std::vector<std::pair<Mark, const Sync *>> due;
  /// The one work-item that made all the arrivals of the current phase, and of the one before.
  std::optional<unsigned> sole, lastSole;
};

struct Flag {
  Int initial = 0, value = 0;
  Pool pool;
  std::vector<FlagUse> uses;
};

struct Progress {
  std::uint32_t position = 0;
  Knowledge knowledge;
  /// How many of its work-items have done the current action.
  unsigned done = 0;
  /// By gate: the phase of its latest arrival.
  std::map<const Gate *, std::uint32_t> tokens;
  bool hasArrived = false;
  /// The positions after its latest fence of the group, and of the device.
  std::uint32_t groupFenced = 0, fenced = 0;
  Int drawn = 0;
};

/// How late an action is put off.
enum class Turn : std::uint8_t { Now, EndsPhase, Early, Never };

class Runner {
public:
  Runner(const Context &context, const Skeleton &skeleton, const Case &values, Run &run)
      : context_(context), skeleton_(skeleton), launch_(skeleton.launch), values_(values),
        run_(run), actors_(run.cast.actors), progress_(actors_.size()) {
    run.width = actors_.size();
    for (unsigned actor = 0; actor < actors_.size(); ++actor)
      for (const Action &action : actors_[actor].script->actions)
        if (action.kind <= Kind::Wait || isCounted(action))
          if (Gate &gate = gateOf(actor, action); gate.component == 0)
            gate.component = std::uint32_t(run.width++);
    run.hasLanes = skeleton.hasFlags;
    const auto nothing =
        std::make_shared<const Counts>(run.width * (run.hasLanes ? std::size_t(Lane::Count) : 1));
    for (Progress &each : progress_) each.knowledge = nothing;
    run.knowledge.assign(actors_.size(), {nothing});
    run.phases.resize(actors_.size());
  }

  void run() {
    do {
      for (bool moves = true; std::exchange(moves, false);)
        for (unsigned actor = 0; actor < actors_.size(); ++actor)
          while (step(actor, Turn::Now)) moves = true;
    } while (stepAny(Turn::EndsPhase) || deliver() || stepAny(Turn::Early));
    findHang();
    for (const auto &[key, flag] : flags_)
      if (!run_.hang && run_.irregularity.empty() && !arePollsForced(run_, flag.uses, flag.initial))
        run_.irregularity =
            fmt::format("a loop that polls {} may end before all that it could wait for",
                        context_.object(std::get<1>(key)).name);
  }

private:
  using Key = std::tuple<unsigned, ObjectId, Int>;

  static bool isCounted(const Action &action) {
    return (action.kind == Kind::NumberedArrive || action.kind == Kind::NumberedWait) &&
           action.amount >= 0;
  }

  const Action *actionOf(unsigned actor) const {
    const std::vector<Action> &actions = actors_[actor].script->actions;
    return progress_[actor].position < actions.size() ? &actions[progress_[actor].position]
                                                      : nullptr;
  }

  /// The group with that rank in the cluster of `group`.
  unsigned peerOf(unsigned group, Int rank) const {
    Triple size{1, 1, 1};
    for (unsigned axis = 0; axis < 3 && launch_.clusterSize[0]; ++axis)
      size[axis] = launch_.clusterSize[axis].value();
    Triple ids = coordinatesOf(group, values_.span);
    const Triple within = coordinatesOf(rank, size);
    for (unsigned axis = 0; axis < 3; ++axis) ids[axis] += within[axis] - ids[axis] % size[axis];
    return unsigned(ids[0] + values_.span[0] * (ids[1] + values_.span[1] * ids[2]));
  }

  Gate &gateOf(unsigned actor, const Action &action) {
    const unsigned group = actors_[actor].group;
    return gates_[{action.peer < 0 ? group : peerOf(group, action.peer), action.sync->object,
                   action.offset}];
  }

  std::size_t indexOf(Lane lane, std::size_t component) const {
    return std::size_t(lane) * run_.width + component;
  }

  /// An actor's own steps count only once all its work-items have taken them.
  void contribute(Pool &pool, unsigned actor, bool isWhole) const {
    const Progress &own = progress_[actor];
    pool.add(own.knowledge);
    if (!isWhole) return;
    pool.raise(actor, own.position + 1);
    if (!run_.hasLanes) return;
    for (const Lane lane : {Lane::Received, Lane::Acquired})
      pool.raise(indexOf(lane, actor), own.position + 1);
    pool.raise(indexOf(Lane::GroupFenced, actor), own.groupFenced);
    pool.raise(indexOf(Lane::Fenced, actor), own.fenced);
  }

  void learn(unsigned actor, const Knowledge &news) {
    Knowledge &own = progress_[actor].knowledge;
    if (!news || news == own) return;
    // Actors that knew the same learn the same.
    if (own != learned_[0] || news != learned_[1]) {
      Pool pool;
      pool.add(own);
      pool.add(news);
      learned_ = {own, news,
                  pool.counts == *news ? news
                                       : std::make_shared<const Counts>(std::move(pool.counts))};
    }
    own = learned_[2];
  }

  bool advance(unsigned actor) {
    Progress &own = progress_[actor];
    ++own.position;
    own.done = 0;
    own.hasArrived = false;
    run_.knowledge[actor].push_back(own.knowledge);
    return true;
  }

  void noteIrregular(const Sync &sync, std::string_view what) {
    if (run_.irregularity.empty())
      run_.irregularity = fmt::format("{} at line {} {}", sync.name, sync.site->place.line, what);
  }

  bool stepAny(Turn turn) {
    for (std::size_t tried = 0; tried < actors_.size(); ++tried) {
      next_ = (next_ + 1) % unsigned(actors_.size());
      if (step(next_, turn)) return true;
    }
    return false;
  }

  /// False if the actor cannot move, or not in this turn.
  bool step(unsigned actor, Turn turn) {
    const Action *action = actionOf(actor);
    if (!action) return false;
    switch (action->kind) {
    case Kind::Wait: return wait(actor, *action);
    case Kind::NumberedArrive:
    case Kind::NumberedWait:
      return isCounted(*action) ? meetCounted(actor, *action, turn) : meet(actor, *action);
    case Kind::WarpBarrier:
    case Kind::GridBarrier: return meet(actor, *action);
    case Kind::ClusterArrive:
    case Kind::ClusterWait: return meetCluster(actor, *action);
    case Kind::Commit:
    case Kind::Finish: return advance(actor);
    case Kind::Fence: return fence(actor, action->sync->scope, true, true), advance(actor);
    case Kind::Poll: return poll(actor, *action);
    case Kind::Set:
    case Kind::Add: return turn != Turn::Now && signal(actor, *action);
    default: return turnOf(actor, *action) <= turn && change(actor, *action);
    }
  }

  // Barriers in shared memory

  bool knowsPhase(unsigned actor, const Gate &gate, std::uint32_t ended) const {
    return ended <= gate.firstPhase || (*progress_[actor].knowledge)[gate.component] >= ended ||
           (gate.lastSole == actor && ended <= gate.ended);
  }

  static Int arrivalsOf(const Action &action) {
    return action.kind == Kind::Arrive || action.kind == Kind::Drop || action.kind == Kind::Track
               ? action.amount
               : 0;
  }

  Turn turnOf(unsigned actor, const Action &action) {
    const Gate &gate = gateOf(actor, action);
    if (action.kind == Kind::Initialise || action.kind == Kind::Join) return Turn::Now;
    const Int arrivals = arrivalsOf(action) * (actors_[actor].size - progress_[actor].done);
    if (!gate.setUp || (arrivals > 0 && gate.arrived + action.amount > gate.expected))
      return Turn::Never;
    if (!knowsPhase(actor, gate, gate.ended) || gate.arrived == gate.expected)
      return action.kind == Kind::Deliver && knowsPhase(actor, gate, gate.ended) ? Turn::Now
                                                                                 : Turn::Early;
    return gate.arrived + arrivals >= gate.expected ? Turn::EndsPhase : Turn::Now;
  }

  bool change(unsigned actor, const Action &action) {
    Gate &gate = gateOf(actor, action);
    Progress &own = progress_[actor];
    const Int items = actors_[actor].size - own.done;
    if (action.kind == Kind::Initialise) {
      gate = {gate.component, action.sync, gate.ended, gate.ended, action.amount};
    } else if (action.kind == Kind::Join) {
      gate.setUp = action.sync;
      gate.expected += items;
    } else if (action.kind == Kind::Deliver) {
      Pool released;
      contribute(released, actor, true);
      deliveries_.push_back(
          {actor, own.position, &gate, std::make_shared<const Counts>(std::move(released.counts))});
    } else {
      if (!knowsPhase(actor, gate, gate.ended))
        noteIrregular(*action.sync, "may count for an earlier phase");
      if (action.kind == Kind::Expect) gate.announced += items * action.amount;
      if (action.kind == Kind::Track)
        run_.phases[actor][own.position] = {gate.component, gate.ended};
      if (arrivalsOf(action) > 0) return arrive(actor, action, gate);
      gate.due.push_back({{actor, own.position}, action.sync});
      endPhase(gate);
    }
    return advance(actor);
  }

  bool arrive(unsigned actor, const Action &action, Gate &gate) {
    Progress &own = progress_[actor];
    const unsigned size = actors_[actor].size;
    const Int items =
        std::min<Int>(size - own.done, (gate.expected - gate.arrived) / action.amount);
    own.done += unsigned(items);
    contribute(gate.pool, actor, own.done == size);
    gate.sole = size == 1 && (gate.arrived == 0 || gate.sole == actor) ? std::optional(actor)
                                                                       : std::nullopt;
    gate.arrived += items * action.amount;
    if (action.kind == Kind::Drop) gate.dropped += items * action.amount;
    own.tokens[&gate] = gate.ended;
    endPhase(gate);
    return own.done < size || advance(actor);
  }

  void endPhase(Gate &gate) {
    if (gate.arrived == 0 || gate.arrived < gate.expected || gate.announced != gate.delivered)
      return;
    for (const auto &[mark, sync] : std::exchange(gate.due, {})) {
      if (gate.pool.counts[mark.component] > mark.value) continue;
      if (sync->kind == Kind::Expect || sync->kind == Kind::Track)
        noteIrregular(*sync, "may miss its phase");
      else
        run_.lateWaits.insert(sync);
    }
    gate.pool.raise(gate.component, ++gate.ended);
    for (const Lane lane : {Lane::Received, Lane::Acquired})
      if (run_.hasLanes) gate.pool.raise(indexOf(lane, gate.component), gate.ended);
    gate.published = std::make_shared<const Counts>(gate.pool.counts);
    gate.lastSole = gate.announced == 0 ? gate.sole : std::nullopt;
    gate.expected -= gate.dropped;
    gate.arrived = gate.dropped = gate.announced = gate.delivered = 0;
  }

  bool deliver() {
    if (deliveries_.empty()) return false;
    const Delivery next = deliveries_.front();
    deliveries_.pop_front();
    const Actor &actor = actors_[next.actor];
    const Action &action = actor.script->actions[next.position];
    Gate &gate = *next.gate;
    if ((*next.released)[gate.component] < gate.ended && gate.ended > gate.firstPhase)
      noteIrregular(*action.sync, "may count for an earlier phase");
    run_.phases[next.actor][next.position] = {gate.component, gate.ended};
    gate.pool.add(next.released);
    gate.delivered += action.amount * actor.size;
    endPhase(gate);
    return true;
  }

  bool wait(unsigned actor, const Action &action) {
    Gate &gate = gateOf(actor, action);
    Progress &own = progress_[actor];
    const auto token = own.tokens.find(&gate);
    if (!gate.setUp) return false;
    if (action.amount < 0 ? token == own.tokens.end() || token->second == gate.ended
                          : (gate.ended - gate.firstPhase) % 2 == action.amount % 2)
      return false;
    if (gate.ended > 0 && !knowsPhase(actor, gate, gate.ended - 1) && action.amount >= 0)
      noteIrregular(*action.sync, "may be content with an earlier phase");
    if (action.amount < 0 && token->second + 1 < gate.ended)
      noteIrregular(*action.sync, "may miss its phase");
    learn(actor, gate.published);
    gate.due.push_back({{actor, own.position}, action.sync});
    return advance(actor);
  }

  // Barriers that wait for all who have not ended

  /// The actors with the same warp, or else group, or all.
  std::pair<unsigned, unsigned> companyOf(unsigned actor, Kind kind) const {
    if (kind == Kind::GridBarrier) return {0, actors_.size()};
    const auto keyOf = [&](const Actor &each) {
      return std::pair(each.group, kind == Kind::WarpBarrier ? each.warp : 0);
    };
    const auto company = std::ranges::equal_range(actors_, keyOf(actors_[actor]), {}, keyOf);
    return {company.begin() - actors_.begin(), company.end() - actors_.begin()};
  }

  bool areAllAt(std::pair<unsigned, unsigned> company, const Action &action) const {
    for (unsigned each = company.first; each < company.second; ++each)
      if (const Action *theirs = actionOf(each);
          theirs && (theirs->kind != action.kind || theirs->offset != action.offset ||
                     theirs->amount != action.amount))
        return false;
    return true;
  }

  bool meet(unsigned actor, const Action &action) {
    const auto company = companyOf(actor, action.kind);
    if (!areAllAt(company, action)) return false;
    Pool pool;
    for (unsigned each = company.first; each < company.second; ++each) contribute(pool, each, true);
    const auto all = std::make_shared<const Counts>(std::move(pool.counts));
    for (unsigned each = company.first; each < company.second; ++each) {
      if (!actionOf(each)) continue;
      progress_[each].knowledge = all;
      advance(each);
    }
    return true;
  }

  /// These count whole warps.
  bool meetCounted(unsigned actor, const Action &action, Turn turn) {
    Gate &gate = gateOf(actor, action);
    if (progress_[actor].hasArrived) {
      if (action.kind == Kind::NumberedWait && progress_[actor].tokens[&gate] == gate.ended)
        return false;
      if (action.kind == Kind::NumberedWait) learn(actor, gate.published);
      return advance(actor);
    }
    const auto warp = companyOf(actor, Kind::WarpBarrier);
    if (!areAllAt(warp, action)) return false;
    for (unsigned each = warp.first; each < warp.second; ++each)
      if (progress_[each].hasArrived) return false;
    if (const auto last = progress_[actor].tokens.find(&gate);
        last != progress_[actor].tokens.end() && last->second == gate.ended && turn != Turn::Early)
      return false;
    // Those who wait for a phase are let go before the next one starts.
    for (const auto &[mark, sync] : gate.due)
      if (progress_[mark.component].position == mark.value &&
          progress_[mark.component].tokens[&gate] < gate.ended)
        return false;
    gate.due.clear();
    const auto token = progress_[actor].tokens.find(&gate);
    const bool comesAgain =
        token != progress_[actor].tokens.end() && token->second + 1 == gate.ended;
    const bool mayBeEarly = !knowsPhase(actor, gate, gate.ended);
    const bool comesTwice = token != progress_[actor].tokens.end() && token->second == gate.ended;
    if ((mayBeEarly && !comesAgain) || comesTwice ||
        (gate.arrived > 0 && gate.expected != action.amount))
      noteIrregular(*action.sync, "may count for another phase");
    else if (mayBeEarly)
      run_.earlyArrivals.insert(action.sync);
    for (unsigned each = warp.first; each < warp.second; ++each) {
      if (!actionOf(each)) continue;
      contribute(gate.pool, each, true);
      progress_[each].hasArrived = true;
      progress_[each].tokens[&gate] = gate.ended;
    }
    gate.expected = action.amount;
    gate.arrived += launch_.warpSize;
    const std::uint32_t phase = gate.ended;
    endPhase(gate);
    for (unsigned each = 0; each < actors_.size() && gate.ended != phase; ++each)
      if (progress_[each].hasArrived && &gateOf(each, *actionOf(each)) == &gate)
        gate.due.push_back({{each, progress_[each].position}, action.sync});
    return true;
  }

  bool meetCluster(unsigned actor, const Action &action) {
    const unsigned cluster = peerOf(actors_[actor].group, 0);
    std::vector<std::pair<Pool, Knowledge>> &rounds = clusters_[cluster];
    std::uint32_t &arrivals = clusterArrivals_[actor];
    if (action.kind == Kind::ClusterArrive) {
      if (rounds.size() == arrivals) rounds.emplace_back();
      contribute(rounds[arrivals++].first, actor, true);
      return advance(actor);
    }
    if (arrivals == 0) return false;
    auto &[pool, all] = rounds[arrivals - 1];
    for (unsigned each = 0; each < actors_.size() && !all; ++each)
      if (actionOf(each) && clusterArrivals_[each] < arrivals &&
          peerOf(actors_[each].group, 0) == cluster)
        return false;
    if (!all) all = std::make_shared<const Counts>(pool.counts);
    learn(actor, all);
    return advance(actor);
  }

  // Flags

  void fence(unsigned actor, Scope scope, bool acquires, bool releases) {
    if (scope < Scope::WorkGroup) return;
    Progress &own = progress_[actor];
    Counts counts = *own.knowledge;
    const auto pass = [&](Lane from, Lane to, std::size_t each) {
      counts[indexOf(to, each)] = std::max(counts[indexOf(to, each)], counts[indexOf(from, each)]);
    };
    for (std::size_t each = 0; each < run_.width; ++each) {
      const bool isNear = each >= actors_.size() || actors_[each].group == actors_[actor].group;
      if (acquires && (isNear || scope == Scope::Device))
        pass(Lane::Received, Lane::Acquired, each);
      if (releases) pass(Lane::Received, Lane::GroupFenced, each);
      if (releases && scope == Scope::Device) pass(Lane::Received, Lane::Fenced, each);
    }
    if (counts != *own.knowledge) own.knowledge = std::make_shared<const Counts>(std::move(counts));
    if (releases) own.groupFenced = own.position + 1;
    if (releases && scope == Scope::Device) own.fenced = own.position + 1;
  }

  Flag &flagOf(unsigned actor, const Action &action) {
    const ObjectId object = action.sync->object;
    const bool isShared = context_.object(object).space == Space::Shared;
    const auto [flag, isNew] =
        flags_.try_emplace({isShared ? actors_[actor].group : 0, object, action.offset});
    if (!isNew || isShared) return flag->second;
    const auto poll = std::ranges::find_if(skeleton_.syncs, [&](const Sync &sync) {
      return sync.kind == Kind::Poll && sync.object == object;
    });
    if (!poll->initial) run_.clearedFlags.insert(object);
    flag->second.value = flag->second.initial =
        poll->initial ? wrapped(poll->initial.value(), *poll) : 0;
    return flag->second;
  }

  bool signal(unsigned actor, const Action &action) {
    Flag &flag = flagOf(actor, action);
    Progress &own = progress_[actor];
    const unsigned size = actors_[actor].size;
    if (own.done == 0) fence(actor, action.sync->scope, false, true);
    // Of several who store one value, any one may be seen alone.
    own.done = action.kind == Kind::Set ? size : own.done + 1;
    if (action.kind == Kind::Set) flag.pool = {};
    contribute(flag.pool, actor, action.kind == Kind::Set ? size == 1 : own.done == size);
    own.drawn = flag.value;
    flag.value = wrapped(action.amount + (action.kind == Kind::Add ? flag.value : 0), *action.sync);
    flag.uses.push_back({actor, own.position});
    return own.done < size || advance(actor);
  }

  bool poll(unsigned actor, const Action &action) {
    Flag &flag = flagOf(actor, action);
    Progress &own = progress_[actor];
    if (pollEnds(action, flag.value, own.drawn, scratch_) != 1) return false;
    if (action.ends.isConstant()) return advance(actor);
    flag.uses.push_back({actor, own.position});
    if (const Counts &sent = flag.pool.counts; !sent.empty()) {
      Counts news(sent.size());
      for (std::size_t each = 0; each < run_.width; ++each) {
        const bool isNear = each < actors_.size() && actors_[each].group == actors_[actor].group;
        news[each] = sent[each];
        news[indexOf(Lane::Received, each)] =
            sent[indexOf(isNear ? Lane::GroupFenced : Lane::Fenced, each)];
      }
      learn(actor, std::make_shared<const Counts>(std::move(news)));
    }
    fence(actor, action.sync->scope, true, false);
    return advance(actor);
  }

  // The end

  /// What the barrier that an actor is stuck at has had of what it needs, and how likely it is that
  /// this is the cause of the others' waits.
  std::pair<int, Run::Hang> hangOf(unsigned actor) {
    const Action &action = *actionOf(actor);
    Run::Hang hang{action.sync, nullptr, actor};
    if (action.kind > Kind::Wait && !isCounted(action)) {
      hang.lack = "others wait elsewhere";
      return {action.kind == Kind::WarpBarrier || action.kind == Kind::Poll ? 0 : 1, hang};
    }
    const Gate &gate = gateOf(actor, action);
    hang.setUp = gate.setUp;
    if (!gate.setUp && !isCounted(action))
      return hang.lack = "nothing sets its barrier up", std::pair(2, hang);
    if (!knowsPhase(actor, gate, gate.ended) && action.amount >= 0 && !isCounted(action) &&
        gate.ended > gate.firstPhase + 1)
      noteIrregular(*action.sync, "may miss its phase");
    hang.isUnused = gate.arrived == 0 && gate.ended == 0;
    const bool lacksBytes = gate.arrived == gate.expected && gate.arrived > 0;
    hang.lack = lacksBytes
                    ? fmt::format("its barrier expects {} bytes and gets {}",
                                  toString(gate.announced), toString(gate.delivered))
                    : fmt::format("its barrier expects {} arrivals and gets {}",
                                  toString(isCounted(action) ? action.amount : gate.expected),
                                  toString(gate.arrived));
    return {gate.arrived > 0 ? 4 : 3, hang};
  }

  void findHang() {
    int best = -1;
    for (unsigned actor = 0; actor < actors_.size(); ++actor) {
      if (!actionOf(actor)) continue;
      auto [rank, hang] = hangOf(actor);
      if (rank > std::exchange(best, std::max(best, rank))) run_.hang = std::move(hang);
    }
    // What a flag or a warp waits for may come in ways that the skeleton lacks.
    if (run_.hang && (best == 0 || skeleton_.hasFlags))
      noteIrregular(*run_.hang->wait, "may never end");
  }

  struct Delivery {
    unsigned actor;
    std::uint32_t position;
    Gate *gate;
    /// All that comes before its start.
    Knowledge released;
  };

  const Context &context_;
  const Skeleton &skeleton_;
  const Launch &launch_;
  const Case &values_;
  Run &run_;
  const std::vector<Actor> &actors_;
  std::vector<Progress> progress_;
  std::map<Key, Gate> gates_;
  std::map<Key, Flag> flags_;
  std::deque<Delivery> deliveries_;
  /// By their first groups: each round of the barrier, and what it gives once it has ended.
  std::map<unsigned, std::vector<std::pair<Pool, Knowledge>>> clusters_;
  std::vector<std::uint32_t> clusterArrivals_ = std::vector<std::uint32_t>(actors_.size());
  /// The latest result of `learn`, after its two operands.
  std::array<Knowledge, 3> learned_;
  unsigned next_ = 0;
  Valuation scratch_;
};

} // namespace

Run runOf(const Context &context, const Skeleton &skeleton, const Case &values, Cast cast) {
  Run run{std::move(cast)};
  Runner(context, skeleton, values, run).run();
  return run;
}

} // namespace hetcheck::order
