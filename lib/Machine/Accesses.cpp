// The program's loads and stores: they change contents and are recorded in the model.
#include "hetcheck/Machine/Machine.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

namespace hetcheck {
namespace {

/// What the work-item's latest load of these bytes gave, if it can have stored to none of them
/// since and has passed no barrier; otherwise null.
Term loadedBefore(const Launch &launch, const Access &load) {
  constexpr std::ptrdiff_t MaxLookBack = 16;
  for (const Access &earlier :
       launch.accesses | std::views::reverse | std::views::take(MaxLookBack)) {
    if (earlier.counters != load.counters || earlier.clocks != load.clocks) break;
    if (earlier.object != load.object) continue;
    if (earlier.kind == AccessKind::Read && earlier.offset == load.offset &&
        earlier.size == load.size)
      return earlier.value;
    if (writes(earlier.kind) && !both(lt(earlier.offset, load.offset + load.size),
                                      lt(load.offset, earlier.offset + earlier.size))
                                     .is(0))
      break;
  }
  return {};
}

bool holdsOnlyZeros(const Contents &contents, Term size) {
  Int covered = 0;
  for (const Cell &cell : contents.cells) {
    if (cell.value ? !cell.value.is(0) : cell.background->kind != Background::Kind::Zero)
      return false;
    covered += cell.size;
  }
  return contents.rest.kind == Background::Kind::Zero || (size && size.is(covered));
}

} // namespace

Clocks Machine::clocksFor(ObjectId object) {
  Clocks clocks;
  for (unsigned clock = 0; clock < ClockCount; ++clock)
    clocks[clock] = peek(clockAt(clock, program_.objects[object].space == Space::Shared));
  return clocks;
}

void Machine::record(const Target &target, Term size, AccessKind kind, Term value,
                     bool isVolatile) {
  if (!isLive()) return;
  if (!launch_) return recordOnHost(target, size, kind, value, isVolatile);
  if (target.object == 0) return gap("an access through a pointer that was not followed", false);
  if (isOwn(target.object)) return;
  if (!size) return gap("an access of unknown size", false);
  Access access{step(), kind, target.object, target.offset, size, value};
  access.peer = splitPeer(access.offset);
  launch_->needsSchedule |= bool(access.peer);
  access.isVolatile = isVolatile;
  access.guard = both(access.guard, target.condition);
  access.isTarget = target.condition;
  access.clocks = clocksFor(target.object);
  access.afterSpin = kernel_.afterSpin;
  access.rightAfterSpin = kernel_.rightAfterSpin;
  launch_->accesses.push_back(std::move(access));
  if (kernel_.sharing[target.object].asynchronously && !isAtomic(kind)) doubtPendingCopies();
  if (!writes(kind)) return;

  Sharing &sharing = kernel_.sharing[target.object];
  sharing.written = true;
  sharing.storedInLoop = true;
  kernel_.brokenInvariants += std::exchange(sharing.takenForInvariant, false);
  sharing.writtenBytes = {
      std::min(sharing.writtenBytes.low, target.offset.range().low),
      std::max(sharing.writtenBytes.high, target.offset.range().high + size.range().high - 1)};
  sharing.atomically |= isAtomic(kind);
  sharing.contents = nullptr;
  // Reading back data gives data, but what was computed from the ids is not the user's to choose.
  const Traits stored = value ? value.traits() : trait::Data;
  const bool isComputed = (stored & trait::Item) && !(stored & (trait::Data | trait::Real));
  sharing.storedTraits |= stored | (isComputed ? trait::Lost : guard().traits() & trait::Data);
}

void Machine::beginOutermostLoop() {
  kernel_.beforeLoop = clocksFor(0);
  for (auto &[object, sharing] : kernel_.sharing)
    sharing.storedInLoop = sharing.takenForInvariant = false;
}

// Two work-items that read one element between the same barriers see the same value, or else the
// launch has a race that is reported anyway. So the contents are a function of the position, the
// barrier count and, for shared memory, the group; each store starts a new function.
Background Machine::sharedBackground(ObjectId object, bool isVolatile) {
  Sharing &sharing = kernel_.sharing[object];
  const bool isShared = program_.objects[object].space == Space::Shared;
  const bool changes = sharing.written || isShared || isVolatile;
  if (!sharing.contents || (isVolatile && !(sharing.contents->traits & trait::Polled))) {
    Traits traits = trait::Data;
    if (sharing.written) traits = unknowns_.havocTraits(IntType, sharing.storedTraits);
    if (sharing.atomically)
      traits = isShared && !(sharing.storedTraits & trait::Polled) ? trait::Data : trait::Lost;
    if (isVolatile && !isShared) traits |= trait::Polled;
    if (sharing.written) traits |= trait::Rewritten;
    sharing.contents = &unknowns_.array(program_.objects[object].name, traits);
  }
  Background result{Background::Kind::Unknown, sharing.contents};
  if (!changes) return result;
  const bool isInvariant = sharing.takenForInvariant && kernel_.beforeLoop && !isVolatile;
  std::vector<Term> context = isInvariant ? std::vector<Term>() : counters_;
  for (const Clock clock : {isShared ? SharedClock : GlobalClock, GridClock})
    context.push_back(isInvariant ? (*kernel_.beforeLoop)[clock]
                                  : peek(kernel_.clocks + Int(clock) * WordType.bytes));
  if (isShared) context.insert(context.end(), launch_->groupId.begin(), launch_->groupId.end());
  result.context = std::move(context);
  return result;
}

Term Machine::readShared(const Target &target, ScalarType type, bool isVolatile) {
  Sharing &sharing = kernel_.sharing[target.object];
  const MemoryObject &object = program_.objects[target.object];
  if (type.isPointer() && sharing.holdsOwnPointer)
    gap("a pointer to memory that a work-item has made for itself", false);
  const ContentsRef *found = contentsIn(state_.store, target.object);
  const bool isUnchanged =
      !sharing.written || (target.offset.isConstant() &&
                           (target.offset.value() > sharing.writtenBytes.high ||
                            target.offset.value() + type.bytes <= sharing.writtenBytes.low));
  if (found && isUnchanged && !isVolatile &&
      (object.space != Space::Shared || object.initialised)) {
    // What the host is known to have put there: parameter blocks and constant tables.
    const ContentsRef contents = *found;
    if (const std::optional<Int> at = target.offset.constant()) {
      const auto offset = static_cast<std::int64_t>(*at);
      const std::span<const Cell> cells = contents->overlapping(offset, type.bytes);
      if (cells.size() == 1 && cells[0].value) return read(*contents, offset, type);
      // An input that the host has read is the same value here.
      if (const Background &rest = contents->rest;
          cells.empty() && rest.array && !rest.shift && rest.context.empty() &&
          (rest.array->values.contains({*at, type}) ||
           (type.isPointer() && object.space == Space::Unknown)))
        return read(*contents, offset, type);
    } else if (contents->rest.kind != Background::Kind::Unknown) {
      if (const std::optional<Term> chosen = readTable(*contents, target.offset, type, object.size))
        return *chosen;
    }
    if (object.isConstant && contents->cells.empty() &&
        contents->rest.kind == Background::Kind::Zero)
      return constant(0);
  }
  const bool isScalar = target.offset.isConstant() && object.shape.empty() && object.size &&
                        object.size.is(type.bytes) &&
                        (object.space == Space::Shared || type.isPointer());
  const bool isInvariant = isScalar && kernel_.beforeLoop && !sharing.storedInLoop && !isVolatile;
  sharing.takenForInvariant |= isInvariant;
  // A shared scalar that is stored once, with a value common to the group, holds that value. So
  // does a global pointer that the work-item itself has set.
  if (isScalar && !sharing.atomically && (counters_.empty() || isInvariant)) {
    const Access *only = nullptr;
    unsigned stores = 0;
    for (const Access &access : launch_->accesses)
      if (access.object == target.object && writes(access.kind)) {
        only = &access;
        ++stores;
      }
    if (stores == 1 && only->offset == target.offset && only->size.is(type.bytes) && only->value &&
        only->kind == AccessKind::Write && !type.isReal() && !only->byLibrary &&
        !only->value.has(trait::Item | trait::Counter | trait::Real) && !only->peer &&
        (object.space == Space::Shared || assuming(only->guard, guard()).is(1)))
      return only->value;
  }
  if (const Term staged = sharing.written && !isVolatile ? readStaged(target, type) : Term())
    return staged;
  if (sharing.written && !sharing.atomically && !isVolatile &&
      type.kind == ScalarType::Kind::Integer) {
    Access load{{.counters = counters_},
                AccessKind::Read,
                target.object,
                target.offset,
                constant(type.bytes)};
    load.clocks = clocksFor(target.object);
    if (const Term value = loadedBefore(*launch_, load);
        value && value.range().low == type.range().low && value.range().high == type.range().high)
      return value;
  }
  return readBackground(sharedBackground(target.object, isVolatile), target.offset, type);
}

Term Machine::load(Term address, ScalarType type, bool isVolatile) {
  Term result;
  for (const Target &target : resolve(address)) {
    const Term value = target.object == 0 || isOwn(target.object)
                           ? readAt(target.object, target.offset, type)
                           : readShared(target, type, isVolatile);
    // On the host a value marks what may be a result. An unset pointer is none, and is often
    // copied.
    //   float *spare;   run([=] { if (hasSpare) use(spare); });
    record(target, constant(type.bytes), AccessKind::Read,
           launch_ || type.kind != PointerType.kind ? value : Term(), isVolatile);
    noteUse(target, constant(type.bytes));
    result = result ? ite(target.condition, value, result) : value;
  }
  return result ? atLaunch(result) : lost(type);
}

//   if ((rows = atoi(argv[1])) <= 0 || (columns = atoi(argv[2])) <= 0) exit(1);
//   smooth<<<grid, block>>>(image, rows, columns);
Term Machine::atLaunch(Term value) const {
  const bool isFromHost = launch_ && value.has(trait::Parameter) && value.op() != Op::Symbol &&
                          !value.has(~trait::Parameter);
  return isFromHost ? assuming(value, launch_->hostGuard).tagged(value.tag()) : value;
}

void Machine::store(Term address, ScalarType type, Term value, AccessKind kind) {
  for (const Target &target : resolve(address)) {
    record(target, constant(type.bytes), kind, value);
    if (isOwn(target.object)) writeAt(target, type, value);
    if (!isOwn(target.object) && type.isPointer()) publish(value, target.object);
    if (!launch_ && program_.objects[target.object].isLost) loseExposed(type);
  }
}

void Machine::touch(Term address, Term size, AccessKind kind, Term value) {
  for (const Target &target : resolve(address)) {
    record(target, size, kind, value);
    if (!writes(kind)) noteUse(target, size);
  }
}

void Machine::copy(Term destination, Term source, Term size) {
  const std::vector<Target> sources = resolve(source);
  const std::vector<Target> targets = resolve(destination);
  const auto isPrivate = [&](const Target &target) { return isOwn(target.object); };
  const bool fromOwn = std::ranges::all_of(sources, isPrivate);
  const bool toOwn = std::ranges::all_of(targets, isPrivate);
  for (const Target &from : sources)
    noteUse(from, size, toOwn && targets.size() == 1 ? targets.data() : nullptr);
  if (fromOwn && toOwn) {
    for (const Target &target : sources) record(target, size, AccessKind::Read, {});
    for (const Target &target : targets) record(target, size, AccessKind::Write, {});
    return copyContents(destination, source, size);
  }

  // One term stands for all the bytes, so that it can be told whether two stores agree.
  std::vector<Term> parts;
  std::optional<Background> loaded;
  for (const Target &from : sources) {
    const ContentsRef *found = from.object == 0 ? nullptr : contentsIn(state_.store, from.object);
    Term value;
    if (!isOwn(from.object) && from.object != 0) {
      loaded = sharedBackground(from.object, false);
      value = readBackground(*loaded, from.offset, UnsignedType);
      parts.push_back(value);
    } else if (found && from.offset.isConstant() && size.isConstant()) {
      const ContentsRef contents = *found;
      const auto start = static_cast<std::int64_t>(from.offset.value());
      const auto cells = contents->overlapping(start, static_cast<std::int64_t>(size.value()));
      for (const Cell &cell : cells)
        parts.push_back(cell.value ? cell.value
                                   : read(*contents, std::max(cell.offset, start), BoolType));
      if (cells.empty()) parts.push_back(read(*contents, start, BoolType));
    } else {
      parts.push_back(readAt(from.object, from.offset, BoolType));
    }
    record(from, size, AccessKind::Read, value);
    if (value && size && launch_ && isLive()) launch_->accesses.back().isWhole = true;
  }
  const Term digest = parts.size() == 1 ? parts[0] : unknowns_.pure("bytes", WordType, parts);
  for (const Target &to : targets) record(to, size, AccessKind::Write, digest);
  if (!toOwn) return;

  const bool isPlain = loaded && sources.size() == 1 && targets.size() == 1 &&
                       targets[0].offset.isConstant() && size.isConstant() && size.value() > 0;
  if (!isPlain)
    return setContents(destination, size, digest.has(trait::Lost) ? Fill::Lost : Fill::Data);
  const Target &from = sources.front();
  noteWholeLoad(targets[0], size.value());
  loaded->shift = from.offset - targets[0].offset;
  const auto at = static_cast<std::int64_t>(targets[0].offset.value());
  const auto bytes = static_cast<std::int64_t>(size.value());
  editContents(targets[0].object).put({at, bytes, {}, {}, std::make_shared<Background>(*loaded)});
  const ContentsRef *known = contentsIn(state_.store, from.object);
  if (!known || kernel_.sharing[from.object].written || !from.offset.isConstant()) return;
  const ContentsRef contents = *known;
  const auto start = static_cast<std::int64_t>(from.offset.value());
  for (const Cell &cell : contents->overlapping(start, bytes))
    if (cell.value && cell.offset >= start && cell.end() <= start + bytes)
      editContents(targets[0].object)
          .put({cell.offset - start + at, cell.size, cell.value, cell.type});
}

Term Machine::atomic(Term address, ScalarType type, AccessKind kind, Term added, Scope scope) {
  const std::vector<Target> targets = resolve(address);
  for (const Target &target : targets) {
    const std::size_t before = launch_ ? launch_->accesses.size() : 0;
    const bool wasCounter = launch_ && kernel_.sharing[target.object].atomically;
    record(target, constant(type.bytes), kind, {}, true);
    // A sum of reals is data, where an integer may be a lock or a count of arrivals.
    if (launch_ && type.isReal()) kernel_.sharing[target.object].atomically = wasCounter;
    if (launch_ && launch_->accesses.size() > before) {
      launch_->accesses.back().accumulates = bool(added);
      launch_->accesses.back().scope = scope;
    }
    if (isOwn(target.object) && writes(kind)) writeAt(target, type, lost(type));
  }
  if (!launch_) return lost(type);
  const bool isTicket =
      added && !type.isReal() && targets.size() == 1 && added.range().high > 0 &&
      !(added.range().high > IntType.range().high &&
        !added.has(trait::Parameter | trait::Data | trait::Lost | trait::Pending));
  // Work-items whose data leads them to different elements can each get any answer.
  const bool followsData = targets.size() == 1 && targets[0].offset.has(trait::Data) &&
                           targets[0].offset.has(trait::Item) && !address.has(trait::Lost);
  if (!isTicket)
    return unknowns_.dependingOn("atomic", type.range(),
                                 (followsData ? trait::Data : trait::Lost) | trait::Polled,
                                 varying());
  // What one work-item of a group draws is the group's.
  std::vector<Term> drawer = varying();
  if (std::ranges::all_of(launch_->localId, [&](Term id) { return isPinned(id); }))
    std::erase_if(drawer, [](Term symbol) { return symbol.has(trait::Item); });
  const Term value = unknowns_.dependingOn("ticket", {0, IntType.range().high},
                                           trait::Ticket | trait::Polled, drawer);
  Ticket &ticket = launch_->tickets.emplace_back(
      Ticket{value, added, targets[0].offset + baseOf(targets[0].object), counters_});
  if (const ContentsRef *fromHost = initial_.find(targets[0].object))
    ticket.startsAtZero = holdsOnlyZeros(**fromHost, program_.objects[targets[0].object].size);
  return value;
}

Term Machine::atomic(Term address, ScalarType type, AccessKind kind, Scope scope,
                     Atomicity atomicity) {
  using Change = Atomicity::Change;
  const std::size_t first = launch_->accesses.size();
  const Term added = atomicity.change == Change::Add ? atomicity.operand : Term();
  atomicity.result = atomic(address, type, kind, added, scope);
  if (kind == AccessKind::AtomicRead || (added && added.is(0))) atomicity.change = Change::None;
  if (type.isReal()) atomicity.change = Change::Unknown;
  for (Access &access : std::span(launch_->accesses).subspan(first)) access.atomicity = atomicity;
  return atomicity.result;
}

void Machine::asVolatile(llvm::function_ref<void()> body) {
  const std::size_t first = launch_ ? launch_->accesses.size() : 0;
  body();
  if (launch_)
    for (Access &access : std::span(launch_->accesses).subspan(first)) access.isVolatile = true;
}

} // namespace hetcheck
