#include "hetcheck/Analysis/Scenarios.h"

#include "Alternatives.h"
#include "hetcheck/Symbolic/Valuation.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>

namespace hetcheck::ordering {
namespace {

/// Divisible by usual block sizes and numbers of chunks, and equal for all inputs, so that it meets
/// the preconditions that programs leave unstated.
constexpr Int Round = 1024;
constexpr std::array<Int, 9> Others{256, 64, 16, 8, 4, 2, 1, 0, 1 << 20};
constexpr std::size_t MaxScenarios = 8;
constexpr unsigned MaxAttempts = 48;
/// Evaluated nodes, for the whole search.
constexpr std::uint64_t MaxWork = 2'000'000;
constexpr Traits Free = trait::Input | trait::Size;

bool isInput(Term term) { return term.op() == Op::Symbol && term.has(Free) && !term.node().open; }

class Inputs {
public:
  Inputs(const Program &program, const HostRun &run) {
    for (const HostEvent &event : run.events) {
      add(event.guard);
      std::visit([&](const auto &what) { add(what); }, event.what);
    }
    for (std::size_t index = run.firstLaunch; index < run.endLaunch; ++index)
      add(program.launches[index]);
    for (const ObjectId object : objects_)
      if (object < program.objects.size()) add(program.objects[object].size);
    std::ranges::sort(symbols, {}, &Term::id);
  }

  std::vector<Term> symbols;

private:
  void add(Term term) {
    if (!term || !term.has(Free)) return;
    visit(term, [&](Term part) {
      if (!part.has(Free) || !seen_.insert(part).second) return false;
      if (isInput(part)) symbols.push_back(part);
      return true;
    });
  }
  void add(const ByteRange &range) {
    objects_.insert(objectAt(range.address.value()));
    for (const Term term : {range.address, range.size}) add(term);
    for (const ByteRange::Repeat &repeat : range.repeats)
      for (const Term term : {repeat.count, repeat.pitch}) add(term);
  }
  void add(const Launch &launch) {
    add(launch.facts);
    for (const Axes &sizes : {launch.blockSize, launch.gridSize})
      for (const Term size : sizes) add(size);
    for (const Access &access : launch.accesses) {
      objects_.insert(access.object);
      for (const Term term : {access.guard, access.offset, access.size}) add(term);
    }
  }
  void add(const Command &command) {
    for (const Term term : {command.queue, command.event, command.blocks}) add(term);
    for (const Term event : command.after) add(event);
    for (const Dependence &dependence : command.dependences) add(dependence.key);
    if (command.source) add(*command.source);
    if (command.destination) add(*command.destination);
    for (const TaskAccess &access : command.accesses) {
      add(access.guard);
      add(access.use);
    }
  }
  void add(const Wait &wait) {
    for (const Term handle : wait.handles) add(handle);
    for (const Term event : wait.timed) add(event);
    for (const Dependence &dependence : wait.dependences) add(dependence.key);
  }
  void add(const NewQueue &queue) {
    for (const Term term : {queue.queue, queue.inOrder, queue.hub, queue.device}) add(term);
  }
  void add(const HostUse &use) { add(use.bytes); }
  void add(const Mirror &mirror) {
    add(mirror.host);
    add(mirror.device);
  }
  void add(const Unfollowed &) {}
  void add(const DistributedTask &) {}

  std::unordered_set<Term, TermHash> seen_;
  std::set<ObjectId> objects_;
};

/// That a launch's sizes are positive, and what they are divided by, which round inputs may spoil.
///   const int tile = 16 - 2 * halo;
///   step<<<columns / tile, 16>>>(field, halo);
Term canRun(const Launch &launch, Term guard) {
  const auto require = [&](Term size) {
    if (size.has(Free)) guard = both(guard, lt(guard.terms().constant(0), size));
  };
  for (const Axes &sizes : {launch.gridSize, launch.blockSize})
    for (const Term size : sizes) {
      require(size);
      visit(size, [&](Term part) {
        if (part.op() == Op::Div) require(part.operand(1));
        return part.has(Free);
      });
    }
  return guard;
}

/// The conditions worth meeting, the latest first: that an event happens, that a launch can run,
/// and that a wait which depends on a flag does not happen.
std::vector<Term> goalsOf(const Program &program, const HostRun &run) {
  std::vector<Term> goals;
  std::unordered_set<Term, TermHash> seen;
  const auto add = [&](Term goal) {
    if (goal.has(Free) && seen.insert(goal).second) goals.push_back(goal);
  };
  Term next;
  for (const HostEvent &event : std::views::reverse(run.events)) {
    if (const auto *command = std::get_if<Command>(&event.what); command && command->launch)
      add(canRun(program.launches[*command->launch], event.guard));
    add(event.guard);
    if (next && std::holds_alternative<Wait>(event.what) && event.counters.empty()) {
      const Term own = assuming(event.guard, next);
      const bool isFlag = own.op() != Op::And && own.op() != Op::Or &&
                          (own.op() != Op::NonNegative || own.operand(0).range().high <= 1);
      if (isFlag && !own.has(trait::Polled | trait::HostLost)) add(both(next, negation(own)));
    }
    next = event.guard;
  }
  return goals;
}

class Search {
public:
  using Choice = TermMap<Int>;

  void adopt(const Choice &choice) {
    for (const auto &[symbol, value] : choice) valuation_.set(symbol, value);
  }
  bool excludes(Term goal) const { return valuation_(goal) == 0; }
  bool isSpent() const { return valuation_.work() > MaxWork; }

  /// Changes one input at a time until nothing speaks against `goal`. A change that meets one test
  /// may bring the next into play, so an input that has made such a step then keeps its value.
  ///   for (int i = 1; i < argc; ++i) ...;     // sets `size` and `device`
  ///   if (size < 1 || device >= devices) exit(1);
  std::optional<Choice> reach(Term goal, Choice choice) {
    adopt(choice);
    const std::vector<Term> parts = conjuncts(goal);
    std::vector<Term> kept;
    for (std::size_t unmet = countUnmet(parts); unmet > 0;) {
      const Term part = *std::ranges::find_if(parts, [&](Term each) { return excludes(each); });
      const std::optional<Change> change = bestChange(parts, part, unmet, choice, kept);
      if (!change) return std::nullopt;
      if (change->unmet >= unmet) kept.push_back(change->symbol);
      valuation_.set(change->symbol, choice[change->symbol] = change->value);
      unmet = change->unmet;
    }
    return choice;
  }

private:
  struct Change {
    Term symbol;
    Int value = 0;
    std::size_t unmet = 0;
  };

  /// For the first input of `part` that leaves fewer of `parts` unmet; failing that, the best
  /// change that meets `part` itself.
  std::optional<Change> bestChange(std::span<const Term> parts, Term part, std::size_t unmet,
                                   const Choice &choice, std::span<const Term> kept) {
    std::optional<Change> best;
    for (const Term symbol : symbolsOf(part)) {
      if (!choice.contains(symbol) || std::ranges::count(kept, symbol) != 0) continue;
      for (const Int value : candidatesFor(symbol, part)) {
        if (isSpent()) return std::nullopt;
        valuation_.set(symbol, value);
        const std::size_t now = countUnmet(parts);
        if ((now < unmet || !excludes(part)) && (!best || now < best->unmet))
          best = {symbol, value, now};
      }
      valuation_.set(symbol, choice.at(symbol));
      if (best && best->unmet < unmet) break;
    }
    return best;
  }

  std::size_t countUnmet(std::span<const Term> parts) const {
    return std::ranges::count_if(parts, [&](Term part) { return excludes(part); });
  }

  /// Round numbers, then those that `condition` compares with.
  static std::vector<Int> candidatesFor(Term symbol, Term condition) {
    constexpr std::size_t MaxCandidates = 16;
    std::vector<Int> values(Others.begin(), Others.end());
    visit(condition, [&](Term part) {
      if (part.op() == Op::Sum && part.value() != 0 && values.size() < MaxCandidates)
        values.push_back(part.value() < 0 ? -part.value() : part.value());
      return part.has(Free);
    });
    std::erase_if(values, [&](Int value) {
      return value < symbol.range().low || value > symbol.range().high;
    });
    return values;
  }

  Valuation valuation_;
};

} // namespace

std::vector<Scenario> scenariosOf(Context &context, const HostRun &run) {
  const Program &program = context.program();
  const std::vector<Term> symbols = Inputs(program, run).symbols;
  const TermMap<Int> defaults(run.defaults.begin(), run.defaults.end());
  Search::Choice usual;
  for (const Term symbol : symbols) {
    const auto found = defaults.find(symbol);
    usual[symbol] = found != defaults.end()
                        ? found->second
                        : std::clamp(Round, symbol.range().low, symbol.range().high);
  }
  std::vector<Search::Choice> choices{usual};

  // Polls that find the work unfinished.
  Search::Choice early = usual;
  for (auto &[symbol, value] : early)
    if (symbol.has(trait::Polled)) value = 0;
  if (early != usual) choices.push_back(std::move(early));

  Search::Choice alternative = usual;
  for (const auto &[symbol, value] : run.alternatives)
    if (alternative.contains(symbol)) alternative[symbol] = value;

  Search search;
  std::vector<Term> goals = goalsOf(program, run);
  const auto dropMet = [&](const Search::Choice &choice) {
    search.adopt(choice);
    std::erase_if(goals, [&](Term goal) { return !search.excludes(goal); });
  };
  std::ranges::for_each(choices, dropMet);
  for (unsigned attempt = 0;
       attempt < MaxAttempts && !goals.empty() && choices.size() < MaxScenarios; ++attempt) {
    const Term goal = goals.front();
    goals.erase(goals.begin());
    search.adopt(alternative);
    std::optional<Search::Choice> choice =
        search.excludes(goal) ? search.reach(goal, usual) : alternative;
    if (!choice) continue;
    dropMet(*choice);
    choices.push_back(std::move(*choice));
  }

  std::vector<Scenario> scenarios;
  for (const Search::Choice &choice : choices) {
    Scenario scenario;
    for (const Term symbol : symbols) {
      scenario.values[symbol] = symbol.terms().constant(choice.at(symbol));
      const bool isFlag = symbol.range().high - symbol.range().low <= 1;
      if (!defaults.contains(symbol) && !isFlag) scenario.guessed.push_back(symbol);
    }
    std::ranges::move(alternativesOf(context, run, scenario), std::back_inserter(scenarios));
  }
  return scenarios;
}

} // namespace hetcheck::ordering
