#include "hetcheck/Machine/Machine.h"

#include "hetcheck/Model/Rects.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// Whether `address` is a whole pointer that the host lost, plus an offset.
///   for (int layer = 0; layer < layers; ++layer) { relu<<<8, 64>>>(out);   out = next(out); }
bool isLostByHost(Term address) {
  return !address.has(trait::Lost | trait::Pending) &&
         llvm::any_of(summandsOf(address), [](const Summand &part) {
           return part.coefficient == 1 && isUnknown(part.monomial, trait::HostLost) &&
                  part.monomial.range().high == PointerType.range().high;
         });
}

} // namespace
namespace {

/// The conjuncts of `path` that `other` lacks.
Term beyond(Term path, Term other) {
  // Conjuncts are in order of their ids.
  const std::vector<Term> shared = conjuncts(other);
  return keepConjuncts(path, [&](Term part) {
    return !std::ranges::binary_search(shared, part.id(), {}, &Term::id);
  });
}

} // namespace

Machine::Machine(Program &program)
    : program_(program), unknowns_(program.terms), arithmetic_(program.terms, unknowns_) {
  state_.path = enclosingPath_ = constant(1);
}

Term Machine::input(std::string_view name, ScalarType type) {
  if (!type.isPointer()) return unknowns_.symbol(name, type.range(), trait::Input);
  const Term isSet =
      unknowns_.symbol(std::string(name) + " != null", {0, 1}, trait::Input | trait::Presence);
  return ite(isSet, allocate(Space::Unknown, name, {}, Fill::Input), constant(0));
}

Term Machine::lost(ScalarType type) {
  if (type.isPointer() && !launch_) return allocate(Space::Unknown, "memory", {}, Fill::Lost);
  return unknowns_.dependingOn("lost", type.range(), unknowns_.lostTrait(), varying());
}

std::vector<Term> Machine::varying() const {
  std::vector<Term> symbols = launch_ ? launch_->idSymbols() : std::vector<Term>();
  symbols.insert(symbols.end(), counters_.begin(), counters_.end());
  return symbols;
}

void Machine::branch(Term condition, llvm::function_ref<void()> then,
                     llvm::function_ref<void()> otherwise) {
  if (!isLive()) return;
  condition = truth(condition);
  if (!condition.isConstant()) condition = assuming(condition, guard());
  if (condition.isConstant()) {
    if (const auto arm = condition.is(0) ? otherwise : then) arm();
    return;
  }
  const Term entry = state_.path;
  const unsigned escapes = escapes_;
  State other{state_.store, both(entry, negation(condition))};
  state_.path = both(entry, condition);
  if (then && isLive()) then();
  std::swap(state_, other);
  if (otherwise && isLive()) otherwise();
  if (other.isLive() && isLive())
    state_ = {mergeStores(condition, other.store, state_.store),
              escapes_ == escapes ? entry : either(other.path, state_.path)};
  else if (other.isLive())
    state_ = std::move(other);
  if (escapes_ == escapes && isLive()) state_.path = entry;
}

void Machine::merge(State &into, State other) {
  if (!other.isLive()) return;
  if (!into.isLive()) {
    into = std::move(other);
    return;
  }
  const Term first = beyond(into.path, other.path);
  const Term second = beyond(other.path, into.path);
  const bool useFirst = second.is(1) || (!first.is(1) && first.size() <= second.size());
  into.store = mergeStores(useFirst ? first : negation(second), into.store, other.store);
  into.path = either(into.path, other.path);
}

Term Machine::choose(Term condition, Term then, Term otherwise) {
  const Term choice = ite(condition, then, otherwise);
  if (launch_ && !isTrial() && condition.has(trait::Varying) &&
      choice.has(trait::Data | trait::Lost))
    launch_->choices.push_back(choice);
  return choice;
}

void Machine::assume(Term fact) {
  branch(negation(fact), [&] { halt(); });
}

void Machine::halt() {
  if (!launch_) {
    state_.path = constant(0);
    ++escapes_;
    return;
  }
  // A work-item that traps ends the whole launch, so it is a fact that none does. Keeping this
  // out of the path keeps the barriers that follow uniform.
  const Term facts = both(launch_->facts, negation(guard()));
  if (!facts.is(0)) launch_->facts = facts;
}

void Machine::forAll(Term count, llvm::function_ref<void(Term)> body) {
  if (count.range().high <= 0) return;
  if (count.is(1)) return body(constant(0));
  const Term index = unknowns_.symbol("i", {0, count.range().high - 1}, trait::Counter);
  const llvm::SaveAndRestore inRange(enclosingPath_, both(enclosingPath_, lt(index, count)));
  std::vector<Term> nested = counters_;
  nested.push_back(index);
  const llvm::SaveAndRestore counting(counters_, std::move(nested));
  body(index);
}

Term Machine::allocate(Space space, std::string_view name, Term size, Fill fill) {
  if (program_.objects.size() + 1 >= MaxObjects)
    throw LimitReached("the limit of 4 million variables and allocations");
  const auto id = static_cast<ObjectId>(program_.objects.size());
  MemoryObject &object =
      program_.objects.emplace_back(MemoryObject{std::string(name), space, size});
  object.initialised = fill != Fill::Undefined;
  object.isFilled = object.initialised && fill != Fill::Zero;
  if (space == Space::Unknown && fill == Fill::Lost) noteLost(id);
  object.isRepeated = !launch_ && !counters_.empty() && space != Space::Unknown;
  if (space != Space::Private && space != Space::Stack) object.site = here();
  // What lies behind an unknown pointer was there before any branch that first mentions it.
  Store &store = space == Space::Unknown ? initial_ : state_.store;
  ContentsRef contents = new Contents;
  contents->rest = background(fill, name);
  store.slot(id) = std::move(contents);
  return constant(baseOf(id));
}

std::vector<Target> Machine::resolve(Term address) {
  if (!address.isConstant() && address.op() != Op::Symbol) address = assuming(address, guard());
  std::vector<Target> targets = targetsOf(address);
  for (Target &target : targets) {
    if (target.object >= program_.objects.size()) target.object = 0;
    if (launch_ && target.object == 0 && isLostByHost(target.offset)) {
      if (kernel_.lostMemory == 0) {
        kernel_.lostMemory = objectAt(allocate(Space::Unknown, "memory", {}, Fill::Lost).value());
        object(kernel_.lostMemory).isAlias = true;
      }
      target.object = kernel_.lostMemory;
    }
  }
  return targets;
}

Term Machine::newState(std::string_view name, Fill fill) {
  const Term address = allocate(Space::Unknown, name, {}, fill);
  program_.objects.back().isHidden = true;
  return address;
}

ObjectId Machine::objectIdOf(Term address) {
  if (!address) return 0;
  const std::vector<Target> targets = resolve(address);
  return targets.size() == 1 ? targets.front().object : 0;
}

MemoryObject *Machine::objectOf(Term address) {
  const ObjectId id = objectIdOf(address);
  return id == 0 ? nullptr : &program_.objects[id];
}

void Machine::watch(Term address) {
  for (const Target &target : resolve(address))
    if (target.object != 0) program_.objects[target.object].watched = true;
}

void Machine::release(Term address, HostUse::Kind kind) {
  if (launch_) return;
  for (const Target &target : resolve(address)) {
    const MemoryObject &object = program_.objects[target.object];
    if (!object.watched) continue;
    const llvm::SaveAndRestore under(enclosingPath_, both(enclosingPath_, target.condition));
    emit(HostUse{kind, {constant(baseOf(target.object)), object.size}});
  }
}

bool Machine::isOwn(ObjectId object) const {
  return !launch_ || program_.objects[object].space == Space::Private;
}

void Machine::noteCheck(Term holds) {
  constexpr std::size_t MaxChecks = 64;
  std::vector<Term> &checked = run().checked;
  if (!launch_ && !isTrial() && holds.has(trait::Input) && !holds.has(~trait::Input) &&
      checked.size() < MaxChecks && std::ranges::count(checked, holds) == 0)
    checked.push_back(holds);
}

void Machine::emit(decltype(HostEvent::what) what) {
  if (launch_ || !isLive()) return;
  if (auto *mirror = std::get_if<Mirror>(&what)) {
    if (const MemoryObject *host = objectOf(mirror->host.address)) {
      mirror->isBlank = !host->isFilled;
      const ContentsRef *contents = contentsIn(state_.store, objectIdOf(mirror->host.address));
      if (contents && !(*contents)->cells.empty() && (*contents)->cells.front().offset == 0)
        mirror->held = (*contents)->cells.front().value;
    }
    watch(mirror->host.address);
    watch(mirror->device);
  } else if (auto *command = std::get_if<Command>(&what)) {
    command->sourceIsUnset = command->source && isUnsetArray(command->source->address);
    if (command->source) watch(command->source->address);
    if (command->destination) watch(command->destination->address);
    for (const TaskAccess &access : command->accesses) watch(access.use.bytes.address);
  } else if (const auto *code = std::get_if<Unfollowed>(&what); code && code->reachesAll) {
    untouched_.first = static_cast<ObjectId>(program_.objects.size());
  }
  run().events.push_back({here(), guard(), counters_, std::move(what)});
}

std::vector<TaskAccess> Machine::runDeferred(llvm::function_ref<void()> body) {
  const auto first = static_cast<std::ptrdiff_t>(run().events.size());
  {
    const llvm::SaveAndRestore deferred(firstDeferred_, ObjectId(program_.objects.size()));
    body();
  }
  std::vector<TaskAccess> accesses;
  std::vector<HostEvent> &events = run().events;
  const auto take = [&](const HostEvent &event) {
    const auto *use = std::get_if<HostUse>(&event.what);
    if (use) accesses.push_back({event.site, event.guard, *use});
    return use != nullptr;
  };
  events.erase(std::remove_if(events.begin() + first, events.end(), take), events.end());
  return accesses;
}

void Machine::noteHostGap(std::string reason) {
  if (!llvm::is_contained(program_.gaps, reason)) program_.gaps.push_back(std::move(reason));
}

Rects &Machine::rects() {
  if (!program_.rects) program_.rects = std::make_shared<Rects>();
  return *program_.rects;
}

} // namespace hetcheck
