#include "hetcheck/Machine/LoopSummary.h"

#include "hetcheck/Machine/Control.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

namespace hetcheck {
namespace {

/// Each trial finds the cells that change because of those found before; chains are short.
constexpr unsigned MaxTrials = 6;
constexpr std::size_t MaxCellsPerObject = 48;
constexpr std::uint32_t MaxRecurrenceSize = 80;
constexpr std::uint32_t MaxSecondValueSize = 32;
constexpr Int MaxTrips = (Int(1) << 31) - 1;
constexpr Traits Unpredictable =
    trait::Data | trait::Lost | trait::HostLost | trait::Ticket | trait::Real;

Term at(Term term, Term step, Term value) { return substitute(term, {{step, value}}); }

/// Whether the part of `term` that changes with `step` cannot be computed.
bool changesUnpredictably(Term term, Term step) {
  bool found = false;
  visit(term, [&](Term part) {
    if (found || !part.has(Unpredictable) || !part.has(trait::Counter)) return false;
    found = part.op() == Op::Apply && contains(part, step);
    return true;
  });
  return found;
}

} // namespace

void LoopSummary::addVariable(Slot slot, ScalarType type) {
  const ContentsRef contents = *machine_.contentsIn(entry_.store, slot.first);
  // Two views of the same bytes cannot both be variables.
  const auto near = variables_.lower_bound({slot.first, slot.second - 15});
  for (auto other = near; other != variables_.end() && other->first.first == slot.first &&
                          other->first.second < slot.second + type.bytes;
       ++other) {
    if (other->first.second + other->second.type.bytes <= slot.second) continue;
    if (other->first != slot || other->second.type.bytes != type.bytes)
      havocked_.try_emplace(slot.first, machine_.background(Fill::Lost, "element"));
    return;
  }
  Variable variable{type, machine_.read(*contents, slot.second, type)};
  variable.placeholder = machine_.unknowns().symbol(machine_.program().objects[slot.first].name,
                                                    type.range(), trait::Pending);
  variables_.emplace(slot, variable);
}

void LoopSummary::expectChange(Term address, ScalarType type) {
  const ObjectId object = address.isConstant() ? objectAt(address.value()) : 0;
  if (object != 0 && machine_.contentsIn(entry_.store, object) && machine_.isOwn(object))
    addVariable({object, static_cast<std::int64_t>(address.value() - baseOf(object))}, type);
}

LoopSummary::Ends LoopSummary::runFrom(Term counter, Term ambient,
                                       llvm::function_ref<Term(const Variable &)> valueOf,
                                       llvm::function_ref<Ends()> iteration) {
  std::vector<Term> counters = machine_.counters_;
  counters.push_back(counter);
  const llvm::SaveAndRestore counting(machine_.counters_, std::move(counters));
  const llvm::SaveAndRestore inside(machine_.enclosingPath_, ambient);
  machine_.state_ = {entry_.store, machine_.constant(1)};
  for (const auto &[object, background] : havocked_) {
    ContentsRef contents = new Contents;
    contents->rest = background;
    if (!background.context.empty() || machine_.launch_)
      contents->rest.context = machine_.varying();
    machine_.state_.store.slot(object) = std::move(contents);
  }
  for (const auto &[slot, variable] : variables_)
    if (!havocked_.contains(slot.first))
      machine_.editContents(slot.first)
          .put({slot.second, variable.type.bytes, valueOf(variable), variable.type});
  head_ = machine_.state_.store;
  return iteration();
}

bool LoopSummary::noteChanges(const State &after) {
  if (!after.isLive()) return false;
  const std::size_t before = variables_.size() + havocked_.size();
  for (const auto &[object, contents] : after.store.beyond(head_)) {
    const ContentsRef *found = machine_.contentsIn(head_, object);
    if (!found || *found == contents) continue;
    const ContentsRef old = *found;
    if (const auto known = havocked_.find(object); known != havocked_.end()) {
      // What is stored decides whether the contents count as data or as lost.
      const Background mixture = machine_.havocked({contents.get()});
      if (mixture.array->traits & trait::Lost) known->second = mixture;
      continue;
    }
    std::vector<const Cell *> changed;
    bool isScalarwise = contents->rest == old->rest;
    for (const Cell &cell : contents->cells) {
      const std::span<const Cell> was = old->overlapping(cell.offset, cell.size);
      if (!cell.value)
        isScalarwise &= was.size() == 1 && !was[0].value && *was[0].background == *cell.background;
      else if (was.size() != 1 || was[0].value != cell.value)
        changed.push_back(&cell);
    }
    if (isScalarwise && changed.size() <= MaxCellsPerObject) {
      for (const Cell *cell : changed) addVariable({object, cell->offset}, cell->type);
    } else {
      const ContentsRef *initial = machine_.contentsIn(entry_.store, object);
      havocked_.emplace(object, machine_.havocked({contents.get(), initial->get()}));
    }
  }
  return variables_.size() + havocked_.size() != before;
}

std::vector<Term> LoopSummary::unsolvedIn(Term term) const {
  std::vector<Term> found;
  if (!term.has(trait::Pending)) return found;
  const std::vector<Term> symbols = symbolsOf(term);
  for (const auto &[slot, variable] : variables_)
    if (!variable.solution && std::ranges::find(symbols, variable.placeholder) != symbols.end())
      found.push_back(variable.placeholder);
  return found;
}

// On the host, unknown contents have the same names in all iterations, though they may differ.
bool LoopSummary::comesFromHavocked(Term value) const {
  bool isFound = false;
  for (const auto &[object, background] : havocked_) {
    if (machine_.launch_ || !background.array || !background.context.empty()) continue;
    for (const auto &[position, known] : background.array->values)
      isFound |= contains(value, known);
    visit(value, [&](Term part) {
      for (const auto &[type, function] : background.array->functions)
        isFound |= part.op() == Op::Apply && &part.declaration() == function;
      return !isFound;
    });
  }
  return isFound;
}

bool LoopSummary::solveExactly(Variable &variable, bool isClock) {
  if (variable.type.isPointer() && comesFromHavocked(variable.next)) return false;
  const Term self = variable.placeholder;
  const Term first = eq(step_, machine_.constant(0));
  const std::vector<Term> unsolved = unsolvedIn(variable.next);
  const Term delta = variable.next - self;
  if (delta.is(0)) {
    variable.solution = variable.initial;
  } else if (unsolved.empty()) {
    variable.solution = ite(first, variable.initial, at(variable.next, step_, step_ - 1));
  } else if (variable.type.isReal()) {
    return false;
  } else if (unsolvedIn(delta).empty() && !contains(delta, step_)) {
    variable.solution = variable.initial + step_ * delta;
  } else {
    // Double buffers: values that come back after two iterations.
    Substitution once;
    Substitution start;
    for (const auto &[slot, other] : variables_) {
      if (other.solution) continue;
      once.add(other.placeholder, other.next);
      start.add(other.placeholder, other.initial);
    }
    if (!contains(variable.next, step_) && variable.next.size() <= MaxRecurrenceSize) {
      const Term twice = once(variable.next);
      const bool isSelfContained = unsolved.size() == 1 && unsolved[0] == self;
      if (twice == self || (isSelfContained && start(twice) == variable.initial)) {
        const Term odd = floorMod(step_, machine_.constant(2));
        const Term second = start(variable.next);
        variable.solution = variable.type.isPointer() || !(second - variable.initial).isConstant()
                                ? ite(odd, second, variable.initial)
                                : variable.initial + odd * (second - variable.initial);
        return true;
      }
    }
    if (unsolved.size() != 1 || unsolved[0] != self) return false;
    if (solveAsPattern(variable)) return true;
    if (!isClock &&
        (variable.next.size() > MaxRecurrenceSize || changesUnpredictably(variable.next, step_)))
      return false;
    // A pointer's object stays outside the recurrence, where it can be seen.
    const Term base = variable.type.isPointer() ? variable.initial : machine_.constant(0);
    if (variable.type.isPointer() && !unsolvedIn(delta).empty()) return false;
    const Term bound = machine_.unknowns().symbol("j", {0, MaxTrips}, trait::Counter);
    variable.solution = base + iterate(self, bound, at(variable.next, step_, bound),
                                       variable.initial - base, step_);
  }
  return true;
}

void LoopSummary::giveUpOn(Variable &variable, Term continues) {
  std::vector<Term> excluded{step_};
  std::vector<Term> sources;
  std::vector<const Variable *> group{&variable};
  for (std::size_t index = 0; index < group.size(); ++index) {
    excluded.push_back(group[index]->placeholder);
    sources.insert(sources.end(), {group[index]->initial, group[index]->next});
    for (const Term placeholder : unsolvedIn(group[index]->next))
      for (const auto &[slot, other] : variables_)
        if (other.placeholder == placeholder && std::ranges::find(group, &other) == group.end())
          group.push_back(&other);
  }
  Traits traits = 0;
  for (const Term source : sources) {
    traits |= source.traits();
    if (variable.type.isPointer()) machine_.loosen(source);
  }
  std::vector<Term> dependencies = dependenciesOf(sources, excluded);
  dependencies.push_back(step_);

  Unknowns &unknowns = machine_.unknowns();
  const std::string name = variable.placeholder.declaration().name;
  const Term delta = variable.next - variable.placeholder;
  const bool moves = !variable.type.isReal() && !contains(delta, variable.placeholder);
  const bool grows = moves && delta.range().low >= 0;
  // An integer that the loop computes is not the user's to choose, even if it comes from data.
  traits = variable.type.isReal() || variable.type.kind == ScalarType::Kind::Bool
               ? unknowns.havocTraits(variable.type, traits)
               : unknowns.lostTrait() | (traits & trait::Polled);
  const Interval range = grows   ? Interval{0, MaxTrips}
                         : moves ? Interval{-MaxTrips, MaxTrips}
                                 : variable.type.range();
  if (!machine_.launch_) traits |= trait::Accumulated;
  Term value = unknowns.dependingOn(name, range, traits, dependencies);
  if (moves) value = variable.initial + value;
  if (const Term ceiling = grows ? ceilingOf(variable, continues) : Term())
    value = minimum(value, maximum(variable.initial, ceiling));
  if (variable.type.isReal()) {
    variable.solution = value;
    return;
  }
  // A missing barrier shows between the first two iterations, so those are kept exact.
  Substitution start({{step_, machine_.constant(0)}});
  for (const Variable *member : group) start.add(member->placeholder, member->initial);
  if (const Term second = machine_.launch_ ? start(variable.next) : Term();
      second && second.size() <= MaxSecondValueSize &&
      !second.has(Unpredictable & ~trait::HostLost))
    value = ite(eq(step_, machine_.constant(1)), second, value);
  variable.solution = ite(eq(step_, machine_.constant(0)), variable.initial, value);
}

void LoopSummary::solve(const State &again) {
  std::erase_if(variables_,
                [&](const auto &entry) { return havocked_.contains(entry.first.first); });
  for (auto &[slot, variable] : variables_) {
    const ContentsRef *contents =
        again.isLive() ? machine_.contentsIn(again.store, slot.first) : nullptr;
    variable.next =
        contents ? assuming(machine_.read(**contents, slot.second, variable.type), again.path)
                 : variable.placeholder;
  }
  const ObjectId clocks = machine_.launch_ ? objectAt(machine_.kernel_.clocks.value()) : 0;
  std::vector<const Variable *> done;
  const auto continuesSoFar = [&] {
    Substitution substitution;
    for (const Variable *each : done) substitution.add(each->placeholder, each->solution);
    return again.isLive() ? substitution(again.path) : machine_.constant(0);
  };
  const auto spread = [&](const Variable &solved) {
    done.push_back(&solved);
    Substitution substitution({{solved.placeholder, solved.solution}});
    for (auto &[slot, other] : variables_)
      if (!other.solution) other.next = substitution(other.next);
  };
  if (!machine_.launch_ && !startsWork_ && again.isLive())
    for (Variable *setting : solveSettings(again.path)) spread(*setting);
  // What giving up on a variable costs. One that does not feed itself, or a clock, is solved
  // exactly once the others are out of the way.
  const auto loss = [&](const Variable &variable, Slot slot) {
    if (slot.first == clocks) return 3;
    if (!contains(variable.next, variable.placeholder)) return 2;
    return variable.type.isReal() ? 0 : 1;
  };
  for (;;) {
    bool progress = false;
    Variable *stuck = nullptr;
    int stuckLoss = 0;
    for (auto &[slot, variable] : variables_) {
      if (variable.solution) continue;
      if (solveExactly(variable, slot.first == clocks)) {
        spread(variable);
        progress = true;
      } else if (!stuck || loss(variable, slot) < stuckLoss) {
        stuck = &variable;
        stuckLoss = loss(variable, slot);
      }
    }
    if (progress) continue;
    if (!stuck) return;
    giveUpOn(*stuck, continuesSoFar());
    spread(*stuck);
  }
}

Term LoopSummary::countTrips(Term continues) {
  if (continues.is(0)) return machine_.constant(0);
  if (contains(continues, step_) && !changesUnpredictably(continues, step_))
    return trips(step_, continues);
  Unknowns &unknowns = machine_.unknowns();
  const Term count = unknowns.dependingOn("trips", {0, MaxTrips},
                                          unknowns.havocTraits(IntType, continues.traits()),
                                          dependenciesOf(std::array{continues}, std::array{step_}));
  if (machine_.launch_) return count;
  return ite(inputsLetStart(at(continues, step_, machine_.constant(0))), count,
             machine_.constant(0));
}

// The condition for the loop to get to the head of iteration `counter`.
Term LoopSummary::reaches(Term counter, Term continues, Term condition, Term trips) const {
  const Term zero = machine_.constant(0);
  const Term first = eq(counter, zero);
  bool isConvex = true;
  bool onlyShrinks = true;
  for (const Term part : conjuncts(continues)) {
    if (!contains(part, step_)) continue;
    const auto linear =
        part.op() == Op::NonNegative ? linearIn(part.operand(0), step_) : std::nullopt;
    isConvex &= linear.has_value();
    onlyShrinks &= linear && linear->slope.range().high <= 0;
  }
  // With no other way out, the body's own guard says all that is needed.
  if (continues == condition && isConvex)
    return onlyShrinks ? machine_.constant(1) : either(first, at(continues, step_, zero));
  const Term previous = at(continues, step_, counter - 1);
  if (isConvex) return either(first, both(at(continues, step_, zero), previous));
  if (continues == condition) return le(counter, trips);
  return both(le(counter, trips), either(first, previous));
}

State LoopSummary::substituted(State state, Substitution &substitution) const {
  if (!state.isLive()) return state;
  const auto moved = [&](Background background) {
    if (background.shift) background.shift = substitution(background.shift);
    for (Term &part : background.context) part = substitution(part);
    return background;
  };
  State result{state.store, both(entry_.path, substitution(state.path))};
  for (const auto &[object, contents] : state.store.beyond(entry_.store)) {
    ContentsRef fresh = new Contents(*contents);
    fresh->rest = moved(fresh->rest);
    for (Cell &cell : fresh->cells) {
      if (cell.value)
        cell.value = substitution(cell.value).tagged(cell.value.tag());
      else if (cell.background->kind == Background::Kind::Unknown)
        cell.background = std::make_shared<Background>(moved(*cell.background));
    }
    result.store.slot(object) = std::move(fresh);
  }
  return result;
}

// In a trial a pointer that the loop moves points nowhere, so what is stored through it shows only
// in the real run.
void LoopSummary::havocUnnoticed(Ends &ends) {
  if (!ends.again.isLive()) return;
  for (const auto &[object, contents] : ends.again.store.beyond(head_)) {
    const ContentsRef *before = machine_.contentsIn(head_, object);
    if (!before || havocked_.contains(object) || contents->rest == (*before)->rest) continue;
    ContentsRef mixture = new Contents;
    mixture->rest = machine_.havocked({contents.get(), before->get()});
    for (State &exit : ends.exits)
      if (exit.isLive()) exit.store.slot(object) = mixture;
  }
}

std::vector<State> LoopSummary::run(llvm::function_ref<Ends()> iteration) {
  const Term guard = machine_.guard();
  const unsigned escapes = machine_.escapes_;
  step_ = machine_.unknowns().symbol("j", {0, MaxTrips}, trait::Counter);
  Ends ends;
  const std::uint32_t barriersBefore = machine_.kernel_.groupBarriers;
  const llvm::SaveAndRestore outermost(machine_.kernel_.beforeLoop);
  if (machine_.launch_ && machine_.counters_.empty()) machine_.beginOutermostLoop();
  const ObjectId untouched = machine_.untouched_.firstInLoop;
  const std::size_t firstEvent = machine_.run().events.size();
  for (unsigned trial = 0;; ++trial) {
    const unsigned broken = machine_.kernel_.brokenInvariants;
    if (trial == MaxTrials) throw LimitReached("the limit of 6 trial runs of a loop");
    const std::size_t firstNew = machine_.program().objects.size();
    bool isStable = false;
    Control(machine_).trial([&] {
      ends = runFrom(
          step_, guard, [](const Variable &variable) { return variable.placeholder; }, iteration);
      // What is made on first use exists by now. What is still new is made anew in every iteration.
      for (std::size_t id = firstNew; trial >= 2 && id < machine_.program().objects.size(); ++id)
        ends.again.store.erase(static_cast<ObjectId>(id));
      isStable = !noteChanges(ends.again);
      startsWork_ = std::ranges::any_of(
          machine_.run().events | std::views::drop(firstEvent),
          [](const HostEvent &event) { return std::holds_alternative<Command>(event.what); });
    });
    if (isStable && (!machine_.launch_ || machine_.kernel_.brokenInvariants == broken)) break;
  }
  solve(ends.again);
  Substitution solved;
  for (const auto &[slot, variable] : variables_)
    solved.add(variable.placeholder, variable.solution);
  const Term continues = ends.again.isLive() ? solved(ends.again.path) : machine_.constant(0);
  const Term trips = countTrips(continues);
  // A store through a pointer that the loop moves could have gone anywhere. Now it can be placed.
  //   for (int i = 0; i < n; ++i)
  //     *packed++ = *pixel++;
  if (machine_.untouched_.firstInLoop != untouched &&
      std::ranges::any_of(variables_,
                          [](const auto &each) { return each.second.type.isPointer(); })) {
    machine_.untouched_.firstInLoop = untouched;
    Control(machine_).trial([&] {
      runFrom(step_, guard, [](const Variable &variable) { return variable.solution; }, iteration);
    });
  }

  Substitution last;
  const std::size_t firstAccess = machine_.launch_ ? machine_.launch_->accesses.size() : 0;
  const std::size_t firstFence = machine_.launch_ ? machine_.launch_->fences.size() : 0;
  if (machine_.isTrial()) {
    // Nothing is recorded in a trial, so the run that was just made serves.
    last.add(step_, trips);
    for (const auto &[slot, variable] : variables_)
      last.add(variable.placeholder, at(variable.solution, step_, trips));
  } else {
    const Term counter = machine_.unknowns().symbol(
        "k", {0, std::clamp<Int>(trips.range().high, 0, MaxTrips)}, trait::Counter);
    const Term reached = reaches(counter, continues, solved(ends.condition), trips);
    if (machine_.launch_)
      machine_.launch_->loops.push_back({machine_.step(), counter, trips,
                                         reached.is(1) ? at(continues, step_, counter) : Term()});
    ends = runFrom(
        counter, both(guard, reached),
        [&](const Variable &variable) { return at(variable.solution, step_, counter); }, iteration);
    last.add(counter, trips);
    havocUnnoticed(ends);
    if (machine_.launch_) machine_.kernel_.exited = last(machine_.kernel_.exited);
  }
  bool isPoll = false;
  // A fence makes the compiler load again, as `volatile` does.
  //   while (done[row] < step) __threadfence();
  const bool spins = continues.has(trait::Polled) ||
                     (machine_.launch_ && machine_.launch_->fences.size() > firstFence &&
                      continues.has(trait::Data | trait::Lost) &&
                      std::none_of(machine_.launch_->accesses.begin() + std::ptrdiff_t(firstAccess),
                                   machine_.launch_->accesses.end(),
                                   [](const Access &access) { return writes(access.kind); }));
  if (machine_.launch_ && !machine_.isTrial()) {
    const llvm::SaveAndRestore atEntry(machine_.state_, entry_);
    isPoll = machine_.kernel_.groupBarriers == barriersBefore &&
             machine_.notePoll(firstAccess, continues, step_);
    machine_.launch_->hasOtherSpins |= !isPoll && spins;
  }
  if (machine_.launch_ && (isPoll || spins)) {
    machine_.kernel_.afterSpin = true;
    machine_.kernel_.rightAfterSpin |= machine_.kernel_.groupBarriers == barriersBefore;
  }
  for (State &exit : ends.exits) exit = substituted(std::move(exit), last);
  // Loops end, so the only way out is taken.
  if (machine_.launch_ && std::ranges::count_if(ends.exits, &State::isLive) == 1)
    std::ranges::find_if(ends.exits, &State::isLive)->path = entry_.path;
  machine_.escapes_ = escapes;
  machine_.state_.path = machine_.constant(0);
  return std::move(ends.exits);
}

} // namespace hetcheck
