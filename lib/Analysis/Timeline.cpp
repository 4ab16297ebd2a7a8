#include "hetcheck/Analysis/Timeline.h"

#include <algorithm>
#include <utility>

namespace hetcheck::ordering {
namespace {

/// A summarised loop of up to this many iterations is replayed in full; of a longer one, both ends.
/// The second is for one within another.
constexpr Int MaxIterations = 64, MaxInnerIterations = 12;
constexpr Int IterationsAtEachEnd = 3;
/// The graph takes a bit for each pair of commands.
constexpr std::size_t MaxCommands = 30'000;
constexpr std::size_t MaxOperations = 500'000;
/// Further reads or writes of one object by one kernel are taken to be anywhere in it.
constexpr unsigned MaxAccessesPerObject = 32;

Touch::Kind kindOf(HostUse::Kind kind) {
  switch (kind) {
  case HostUse::Kind::Read: return Touch::Kind::Read;
  case HostUse::Kind::Write: return Touch::Kind::Write;
  case HostUse::Kind::Allocate: return Touch::Kind::Allocate;
  default: return Touch::Kind::Release;
  }
}

Term uniformPart(Term guard) {
  if (!guard.has(trait::Varying)) return guard;
  return keepConjuncts(guard, [](Term part) { return !part.has(trait::Varying); });
}

/// Whether all that a test has lost is reals, which it only compares by size. In a loop that is a
/// timer, which comes round.
///   sinceOutput += step;
///   if (sinceOutput >= interval) { sinceOutput = 0; output(field); }
bool isTimer(Term test) {
  bool hasOthers = false;
  visit(test, [&](Term part) {
    if (isUnknown(part, trait::RealLess)) return false;
    hasOthers |= isUnknown(part, trait::HostLost);
    return part.has(trait::HostLost);
  });
  return !hasOthers;
}

/// The first two rounds in the middle of a long outermost loop that pass a periodic test which its
/// first rounds fail.
///   for (int step = 1; step <= steps; ++step)
///     if (step % 100 == 0) output(field);
std::set<Int> rareRounds(std::span<const HostEvent> events, Frame &frame, Int count) {
  constexpr Int Horizon = 4096;
  constexpr std::size_t MaxTests = 4, RoundsPerTest = 2;
  // A test of what the loop has accumulated takes as many steps as there have been rounds.
  constexpr std::uint64_t MaxWork = 500'000;
  const Term counter = events.front().counters.front();
  std::vector<Term> tests;
  Term previous;
  for (const HostEvent &event : events)
    if (std::exchange(previous, event.guard) != event.guard)
      for (const Term test : conjuncts(frame(event.guard)))
        if (test.op() == Op::IsZero && !test.has(~trait::Counter) && contains(test, counter) &&
            tests.size() < MaxTests && std::ranges::count(tests, test) == 0)
          tests.push_back(test);
  std::set<Int> rounds;
  Valuation valuation;
  for (const Term test : tests) {
    std::vector<Int> passing;
    for (Int round = 0; round < std::min(count - IterationsAtEachEnd, Horizon) &&
                        passing.size() < RoundsPerTest && valuation.work() < MaxWork;
         ++round) {
      valuation.set(counter, round);
      if (valuation(test) == 1) passing.push_back(round);
    }
    for (const Int round : passing)
      if (round >= IterationsAtEachEnd) rounds.insert(round);
  }
  return rounds;
}

class Replay {
public:
  Replay(Context &context, Timeline &timeline)
      : context_(context), timeline_(timeline), graph_(timeline.graph) {}

  /// `events` lie within `depth` summarised loops, whose counters `frame` may give values.
  void play(std::span<const HostEvent> events, std::size_t depth, Frame &frame, bool isSummary) {
    while (!events.empty() && !isCutShort) {
      std::size_t length = 1;
      if (events.front().counters.size() > depth) {
        const Term counter = events.front().counters[depth];
        while (length < events.size() && events[length].counters.size() > depth &&
               events[length].counters[depth] == counter)
          ++length;
        playLoop(events.first(length), depth, frame, isSummary);
      } else {
        playOne(events.front(), frame, isSummary);
      }
      events = events.subspan(length);
    }
  }

  bool isCutShort = false;

private:
  void playLoop(std::span<const HostEvent> events, std::size_t depth, Frame &frame,
                bool isSummary) {
    const auto isUse = [](const HostEvent &event) {
      return std::holds_alternative<HostUse>(event.what) ||
             std::holds_alternative<Unfollowed>(event.what);
    };
    // Where nothing is ordered, the counter can stay a symbol.
    if (isSummary || std::ranges::all_of(events, isUse))
      return play(events, depth + 1, frame, isSummary);
    const Term counter = events.front().counters[depth];
    Int count = 0;
    Term previous;
    for (const HostEvent &event : events)
      if (std::exchange(previous, event.guard) != event.guard && !frame(event.guard).is(0))
        count = std::max(count, boundsOf(counter, frame(event.guard)).high + 1);
    const auto iterate = [&](Int from, Int to) {
      for (Int iteration = from; iteration < to && !isCutShort; ++iteration) {
        const Term value = context_.terms().constant(iteration);
        play(events, depth + 1, timeline_.frames.emplace_back(frame, counter, value), false);
      }
    };
    if (count <= (depth == 0 ? MaxIterations : MaxInnerIterations)) return iterate(0, count);
    iterate(0, depth == 0 ? IterationsAtEachEnd : 1);
    // Twice, so that a wait at the top of the body sees what is recorded at the bottom.
    const auto summarise = [&] {
      for (int pass = 0; pass < 2; ++pass) play(events, depth + 1, frame, true);
    };
    summarise();
    for (const Int round : depth == 0 ? rareRounds(events, frame, count) : std::set<Int>()) {
      iterate(round, round + 1);
      summarise();
    }
    constexpr Int Unlimited = Int(1) << 30;
    if (count < Unlimited) iterate(count - (depth == 0 ? IterationsAtEachEnd : 1), count);
  }

  void playOne(const HostEvent &event, Frame &frame, bool isSummary) {
    const Term guard = frame(event.guard);
    if (guard.is(0)) return;
    if (graph_.size() >= MaxCommands || now() >= MaxOperations) {
      isCutShort = true;
      return;
    }
    Operation operation{
        .event = &event, .frame = &frame, .assumed = uniformPart(guard), .isSummary = isSummary};
    std::visit([&](const auto &what) { apply(what, operation); }, event.what);
    std::ranges::sort(operation.touches, {}, [](const Touch &touch) {
      return std::pair(touch.object, touch.access ? touch.access->order : 0);
    });
    timeline_.operations.push_back(std::move(operation));
  }

  Time now() const { return timeline_.operations.size(); }
  void goBlind() {
    timeline_.blindAt.insert(now());
    timeline_.blindFrom = *timeline_.blindAt.begin();
  }
  static Handle handleOf(Term term, const Operation &operation) {
    return term ? (*operation.frame)(term).constant() : std::nullopt;
  }
  static Graph::Key keyOf(const Dependence &dependence, const Operation &operation) {
    return {handleOf(dependence.key, operation), dependence.writes, dependence.isInSet};
  }

  bool isForeign(ObjectId object) const {
    return object == 0 || object >= context_.program().objects.size() ||
           context_.object(object).space == Space::Unknown;
  }

  /// The entry point's parameters may all be one stream, but are none of those that it creates.
  Handle queueOf(Term queue, const Operation &operation) {
    constexpr Int Given = -1;
    const Handle name = handleOf(queue, operation);
    if (!name || hubs_.size() != 1 || !isForeign(objectAt(*name)) || !isParameter(objectAt(*name)))
      return name;
    graph_.declare(Given, true, timeline_.areCallersNonBlocking ? 0 : *hubs_.begin());
    return Given;
  }

  /// A parameter of the entry point cannot point to what the run allocates.
  bool isLost(ObjectId object) const {
    return isForeign(object) && (object == 0 || timeline_.run.isMain || !isParameter(object));
  }
  void noteTarget(ObjectId object) {
    if (!isLost(object)) return;
    if (object == 0 || object >= context_.program().objects.size()) return goBlind();
    timeline_.aliasedFrom = std::min(timeline_.aliasedFrom, now());
    if (timeline_.firstLost == 0) timeline_.firstLost = object;
    if (timeline_.firstLost != object)
      timeline_.aliasedTwiceFrom = std::min(timeline_.aliasedTwiceFrom, now());
  }
  bool isParameter(ObjectId object) const {
    const Site *site =
        object < context_.program().objects.size() ? context_.object(object).site : nullptr;
    return site && site->function.empty();
  }

  void touch(Operation &operation, Touch::Kind kind, const ByteRange &range, const Site *site,
             Term guard) {
    Frame &frame = *operation.frame;
    const Term rest = frame(guard);
    if (rest.is(0)) return;
    const std::vector<Target> targets = targetsOf(frame(range.address));
    for (const Target &target : targets) {
      if (operation.as<Command>() || kind == Touch::Kind::Write) noteTarget(target.object);
      if (target.object == 0 || target.object >= context_.program().objects.size()) continue;
      operation.touches.push_back(
          {.kind = kind,
           .object = target.object,
           .site = site,
           .frame = &frame,
           .range = &range,
           .guard = both(rest, target.condition),
           .offset = target.offset,
           .bound = guard,
           .isOneOfSeveral = targets.size() > 1 && target.condition.has(~trait::Varying)});
    }
  }

  void escape(std::span<const Term> addresses, const Operation &operation) {
    for (const Term address : addresses)
      for (const Target &target : targetsOf((*operation.frame)(address)))
        timeline_.escaped.emplace(target.object, now());
  }

  void addKernel(const Launch &launch, Operation &operation) {
    if (!launch.gaps.empty()) timeline_.blindKernels.insert(now());
    // A launch of no work-items fails, so these inputs are not ones that the program is meant for.
    for (const Axes &sizes : {launch.gridSize, launch.blockSize})
      for (const Term size : sizes)
        if ((*operation.frame)(size).range().high <= 0) goBlind();
    std::map<std::pair<ObjectId, bool>, unsigned> counts;
    std::set<std::tuple<ObjectId, AccessKind, std::uint32_t, std::uint32_t, std::uint32_t>> seen;
    for (const Access &access : launch.accesses) {
      const Space space = context_.object(access.object).space;
      if (space == Space::Shared || space == Space::Private) continue;
      unsigned &count = counts[{access.object, writes(access.kind)}];
      if (count > MaxAccessesPerObject ||
          !seen.emplace(access.object, access.kind, access.offset.id(), access.size.id(),
                        access.guard.id())
               .second)
        continue;
      if (isLost(access.object)) timeline_.blindKernels.insert(now());
      operation.touches.push_back(
          {.kind = writes(access.kind) ? Touch::Kind::Write : Touch::Kind::Read,
           .object = access.object,
           .site = access.site,
           .frame = operation.frame,
           .launch = &launch,
           .access = ++count > MaxAccessesPerObject ? nullptr : &access});
    }
  }

  std::vector<Graph::Node> namedBy(std::span<const Term> events, Operation &operation) const {
    for (const Term event : events) {
      if (!event) continue;
      const Handle name = handleOf(event, operation);
      const std::vector<Graph::Node> nodes =
          graph_.ofEvent(name, name && isForeign(objectAt(*name)));
      operation.awaited.insert(operation.awaited.end(), nodes.begin(), nodes.end());
    }
    return operation.awaited;
  }

  void apply(const Command &command, Operation &operation) {
    const HostEvent &event = *operation.event;
    Graph::Placement placement{.hasQueue = static_cast<bool>(command.queue),
                               .queue = queueOf(command.queue, operation),
                               .after = namedBy(command.after, operation),
                               .afterAll = command.afterAll,
                               .holdsBack = command.holdsBack};
    for (const Dependence &dependence : command.dependences)
      placement.keys.push_back(keyOf(dependence, operation));
    operation.node = graph_.add(std::move(placement));
    timeline_.times.push_back(now());
    if (const Handle name = handleOf(command.event, operation); command.event && name != 0)
      graph_.name(name, operation.node, !(*operation.frame)(event.guard).is(1));
    if (command.blocks && handleOf(command.blocks, operation) != 0)
      graph_.complete({operation.node}, now() + 1, true);

    if (command.source)
      touch(operation, Touch::Kind::Read, *command.source, event.site, event.guard);
    if (command.destination)
      touch(operation, Touch::Kind::Write, *command.destination, event.site, event.guard);
    for (const TaskAccess &access : command.accesses)
      touch(operation, kindOf(access.use.kind), access.use.bytes,
            access.site ? access.site : event.site, access.guard ? access.guard : event.guard);
    if (command.launch) addKernel(context_.program().launches[*command.launch], operation);
    escape(command.mayTouch, operation);
    for (const Term address : command.mayTouch)
      for (const Target &target : targetsOf((*operation.frame)(address)))
        if (isLost(target.object)) timeline_.blindKernels.insert(now());
  }

  /// A caller that is free to pass a non-blocking stream is as free to pass device memory, for a
  /// pointer that the host's code never follows.
  ///   void count(int *bins, cudaStream_t stream) {
  ///     cudaMemset(bins, 0, bytes);   add<<<grid, block, 0, stream>>>(bins);
  bool isCallersDeviceMemory(Term address, const Operation &operation) const {
    if (!address || !timeline_.areCallersNonBlocking) return false;
    const std::vector<Target> targets = targetsOf((*operation.frame)(address));
    if (targets.size() != 1 || !isParameter(targets.front().object)) return false;
    return std::ranges::none_of(timeline_.run.events, [&](const HostEvent &event) {
      const auto *use = std::get_if<HostUse>(&event.what);
      return use && use->kind <= HostUse::Kind::Write &&
             std::ranges::count(targetsOf(use->bytes.address), targets.front().object,
                                &Target::object) != 0;
    });
  }

  // A wait that may or may not be reached is taken to happen.
  void apply(const Wait &wait, Operation &operation) {
    if (isCallersDeviceMemory(wait.unlessOnDevice, operation)) return;
    for (const Term event : wait.timed)
      if (const std::optional<Graph::Node> node = graph_.latestOf(handleOf(event, operation)))
        operation.timed.push_back(*node);
    const auto cover = [&](std::vector<Graph::Node> nodes) {
      graph_.complete(std::move(nodes), now(), wait.isPromised);
    };
    switch (wait.kind) {
    case Wait::Kind::Device:
      return cover(wait.handles.empty() ? graph_.ofAll()
                                        : graph_.ofDevice(handleOf(wait.handles[0], operation)));
    case Wait::Kind::Events: return cover(namedBy(wait.handles, operation));
    case Wait::Kind::Queue:
      for (const Term queue : wait.handles) cover(graph_.ofQueue(queueOf(queue, operation)));
      return;
    case Wait::Kind::Dependences:
      for (const Dependence &dependence : wait.dependences)
        cover(graph_.ofKey(keyOf(dependence, operation)));
    }
  }

  void apply(const NewQueue &queue, Operation &operation) {
    const Handle name = handleOf(queue.queue, operation);
    if (queue.isCallers) return void(timeline_.callersQueues.insert(name.value_or(0)));
    const Handle hub = queue.hub ? handleOf(queue.hub, operation) : 0;
    if (hub && hub != 0) hubs_.insert(*hub);
    if (name && hub)
      graph_.declare(*name, queue.inOrder && handleOf(queue.inOrder, operation) != 0, *hub,
                     handleOf(queue.device, operation));
  }

  void apply(const HostUse &use, Operation &operation) {
    if (use.isPolled) graph_.complete(graph_.ofAll(), now(), false);
    touch(operation, kindOf(use.kind), use.bytes, operation.event->site, operation.event->guard);
  }

  void apply(const Unfollowed &code, Operation &operation) {
    escape(code.reachable, operation);
    if (code.reachesAll) goBlind();
    if (code.mayWait) graph_.complete(graph_.ofAll(), now(), false);
    if (code.mayWait || code.reachesAll) graph_.loseEvents();
  }

  void apply(const Mirror &, Operation &) {}
  void apply(const DistributedTask &, Operation &) { goBlind(); }

  Context &context_;
  Timeline &timeline_;
  Graph &graph_;
  /// Of the queues declared so far.
  std::set<Int> hubs_;
};

} // namespace

void replay(Context &context, Timeline &timeline) {
  Replay player(context, timeline);
  player.play(timeline.run.events, 0, timeline.frames.emplace_back(timeline.scenario.values),
              false);
  timeline.isComplete = timeline.run.isComplete && !player.isCutShort;
  timeline.finishes = timeline.operations.empty() ? context.terms().constant(1)
                                                  : timeline.operations.back().assumed;
  if (player.isCutShort)
    timeline.gaps.push_back("the order of the commands of '" + timeline.run.entry +
                            "' was checked for the first 30,000 only");
}

Place placeOf(const Site *site) { return site ? site->place : Place(); }

std::optional<Doubt> bothHappen(const Timeline &timeline, const Operation &first,
                                const Operation &second) {
  if (first.isSummary || second.isSummary || both(first.assumed, second.assumed).is(0))
    return std::nullopt;
  const std::vector<Term> usual = conjuncts(timeline.finishes);
  for (const auto &[own, other] : {std::pair(&first, &second), std::pair(&second, &first)}) {
    const std::vector<Term> shared = conjuncts(other->assumed);
    // A lost bound, or a loop's own lost test, only says that the loop has one more iteration.
    const auto isLoopTest = [frame = own->frame, &timeline](Term part) {
      return std::ranges::any_of(timeline.run.loopTests,
                                 [&](Term test) { return (*frame)(test) == part; });
    };
    for (const Term part : conjuncts(own->assumed))
      if (part.has(trait::HostLost) && part.op() != Op::NonNegative &&
          (own->event->counters.empty() || !isTimer(part)) &&
          std::ranges::find(usual, part) == usual.end() &&
          (own == other || std::ranges::find(shared, part) == shared.end()) && !isLoopTest(part))
        return Doubt::OneRun;
  }
  return Doubt::None;
}

} // namespace hetcheck::ordering
