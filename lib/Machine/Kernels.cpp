// Running one symbolic work-item, and what it can do beyond plain C++.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <bit>

namespace hetcheck {
namespace {

/// A kernel that writes only below this offset leaves the other fields of a struct known.
constexpr Int MaxFieldOffset = 256;
constexpr std::array LocalNames{"local.x", "local.y", "local.z"};
constexpr std::array GroupNames{"group.x", "group.y", "group.z"};

bool isOfTile(unsigned clock) { return clock >= Tile2Clock && clock <= Tile64Clock; }

/// A size that comes straight from outside, so that nothing in the program speaks against 1.
bool isFree(Term size) { return size.op() == Op::Symbol && size.has(trait::Parameter); }

/// Sets to 1 each free size along which the kernel does not tell its work-items apart.
bool narrow(Launch &launch, const Launch &seen) {
  bool changed = false;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const bool cooperates = axis == 0 && !seen.barriers.empty();
    for (const auto &[size, isRead] :
         {std::pair(&launch.blockSize[axis], seen.readsLocalId[axis] || cooperates),
          std::pair(&launch.gridSize[axis], seen.readsGroupId[axis])}) {
      if (isRead || !isFree(*size)) continue;
      launch.facts = both(launch.facts, eq(*size, size->terms().constant(1)));
      *size = size->terms().constant(1);
      changed = true;
    }
  }
  return changed;
}

/// The bytes that this run's earlier launches from the same place write; nothing if there are none.
std::optional<std::map<ObjectId, Interval>> changedBefore(const Program &program,
                                                          const Launch &launch) {
  std::optional<std::map<ObjectId, Interval>> changed;
  for (std::size_t index = program.runs.back().firstLaunch; index < program.launches.size();
       ++index) {
    const Launch &earlier = program.launches[index];
    if (earlier.site != launch.site || earlier.kernel != launch.kernel) continue;
    if (!changed) changed.emplace();
    for (const Access &access : earlier.accesses) {
      if (!writes(access.kind) || program.objects[access.object].space == Space::Shared) continue;
      const Interval bytes{access.offset.range().low,
                           (access.offset + access.size).range().high - 1};
      Interval &all = changed->try_emplace(access.object, bytes).first->second;
      all = {std::min(all.low, bytes.low), std::max(all.high, bytes.high)};
    }
  }
  return changed;
}

} // namespace

Term Machine::freeSize(std::string_view name, Int limit) {
  return unknowns_.symbol(name, {1, limit}, trait::Size);
}

void Machine::evaluateWorkItem(Launch &launch, Term dynamicSharedBytes,
                               llvm::function_ref<void()> body) {
  unknowns_.beginKernel(launch.kernel);
  const llvm::scope_exit end([&] { unknowns_.endKernel(); });
  const auto id = [&](const char *name, Term size, Int limit, Traits traits) {
    if (size.is(1)) return constant(0);
    const Int high = size.isConstant() ? size.value() : std::min(size.range().high, limit);
    const Term symbol = unknowns_.symbol(name, {0, std::max<Int>(high - 1, 0)}, traits);
    launch.facts = both(launch.facts, lt(symbol, size));
    return symbol;
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    launch.localId[axis] = id(LocalNames[axis], launch.blockSize[axis], MaxGroupSize, trait::Item);
    launch.groupId[axis] = id(GroupNames[axis], launch.gridSize[axis], MaxGridSize, trait::Group);
    if (launch.globalSize[axis])
      launch.facts = both(launch.facts,
                          lt(launch.groupId[axis] * launch.blockSize[axis] + launch.localId[axis],
                             launch.globalSize[axis]));
  }
  const llvm::SaveAndRestore inLaunch(launch_, &launch);
  // The host's memory lies under the work-item's, so that no branch has to copy or merge it.
  Store underneath = initial_;
  initial_.overlay(state_.store);
  const auto firstNew = static_cast<ObjectId>(program_.objects.size());
  const llvm::scope_exit uncover([&] {
    underneath.overlay(initial_, firstNew);
    initial_ = std::move(underneath);
  });
  const llvm::SaveAndRestore hostState(state_, State{{}, constant(1)});
  const llvm::SaveAndRestore hostAmbient(enclosingPath_, constant(1));
  const llvm::SaveAndRestore hostCounters(counters_, {});
  const llvm::SaveAndRestore hostEscapes(escapes_);
  kernel_ = {
      allocate(Space::Private, "clocks", {}, Fill::Zero), constant(0), {}, dynamicSharedBytes};
  for (unsigned clock = 0; clock < ClockCount; ++clock)
    for (const bool isShared : {true, false}) poke(clockAt(clock, isShared), constant(0));
  kernel_.batches = allocate(Space::Private, "batches", {}, Fill::Zero);
  try {
    body();
    sizeTensorCopies();
    endGroup();
  } catch (const LimitReached &limit) {
    gap(std::string("reached ") + limit.what(), true);
    // What was recorded may be that of a loop's trial run.
    for (Gap &each : launch.gaps) each.order = 0;
  }
}

std::size_t Machine::runKernel(Launch launch, Term dynamicSharedBytes,
                               llvm::function_ref<void()> body) {
  launch.hostGuard = guard();
  if (!launch.facts) launch.facts = constant(1);
  for (Axes *sizes : {&launch.blockSize, &launch.gridSize})
    for (Term &size : *sizes)
      size = size ? assuming(size, launch.hostGuard).tagged(size.tag()) : constant(1);
  // A larger launch fails.
  if (launch.site && launch.blockLimit != 0 && !launch.groupSize().isConstant())
    launch.facts = both(launch.facts, le(launch.groupSize(), constant(launch.blockLimit)));
  for (const Premise &premise : run().premises)
    if (premise.isChoice() || premise.isTemplateArgument || premise.kind == Premise::Kind::Damage)
      launch.premises.insert(premise);
  Launch result = launch;
  // A trial run of a host loop needs only what the kernel changes, which the iterations that were
  // run one by one have shown.
  if (const auto changed = isTrial() ? changedBefore(program_, launch) : std::nullopt) {
    evaluateWorkItem(result, dynamicSharedBytes, [] {});
    for (const auto &[object, bytes] : *changed) {
      const bool isField = bytes.low >= 0 && bytes.high < MaxFieldOffset;
      setContents(constant(baseOf(object) + (isField ? bytes.low : 0)),
                  isField ? constant(bytes.high - bytes.low + 1) : Term(), Fill::Data);
    }
    program_.launches.push_back(std::move(result));
    return program_.launches.size() - 1;
  }
  evaluateWorkItem(result, dynamicSharedBytes, body);
  const auto isLost = [](Term size) { return size.has(trait::HostLost | trait::Lost); };
  const bool hasLostSize =
      std::ranges::any_of(launch.blockSize, isLost) || std::ranges::any_of(launch.gridSize, isLost);
  if (narrow(launch, result)) {
    result = launch;
    evaluateWorkItem(result, dynamicSharedBytes, body);
  }
  // The host's other stand-ins give nothing but unknown values. A proof holds for any argument,
  // but takes unknown pointers to be distinct, and unknown sizes to suit the kernel.
  const auto isInLostMemory = [&](const Access &access) {
    const ContentsRef *contents = initial_.find(access.object);
    return contents && (*contents)->rest.array &&
           ((*contents)->rest.array->traits & trait::HostLost) != 0;
  };
  if (hasLostSize || std::ranges::any_of(result.accesses, isInLostMemory))
    for (const Premise &premise : run().premises)
      if (premise.isInvention()) result.premises.insert(premise);
  for (const auto &[object, sharing] : kernel_.sharing) {
    if (program_.objects[object].space == Space::Shared) continue;
    program_.objects[object].watched = true;
    if (!sharing.written) continue;
    const auto [first, last] = sharing.writtenBytes;
    if (first >= 0 && last < MaxFieldOffset)
      setContents(constant(baseOf(object) + first), constant(last - first + 1), Fill::Data);
    else
      setContents(constant(baseOf(object)), {}, Fill::Data);
  }
  program_.launches.push_back(std::move(result));
  return program_.launches.size() - 1;
}

Term Machine::localId(unsigned axis) {
  launch_->readsLocalId[axis] = true;
  return launch_->localId[axis];
}

Term Machine::groupId(unsigned axis) {
  launch_->readsGroupId[axis] = true;
  return launch_->groupId[axis];
}

Term Machine::linearLocalId() {
  launch_->readsLocalId[0] = true;
  return launch_->linearLocalId();
}

Step Machine::step() { return {here(), guard(), counters_, kernel_.order++}; }

// A tile's barrier may fence one kind of memory alone, so each of its clocks exists twice.
Term Machine::clockAt(unsigned clock, bool isShared) const {
  const unsigned position = isShared || !isOfTile(clock) ? clock : clock + ClockCount;
  return kernel_.clocks + Int(position) * WordType.bytes;
}

void Machine::tick(Clock clock, Term when) {
  if (isOfTile(clock) && isLive() && launch_->groupSize().range().high <= tileWidth(clock))
    kernel_.rightAfterSpin = false;
  if (isOfTile(clock) && tileWidth(clock) == launch_->warpSize && launch_->exitLeavesBarriers)
    sync(Sync::Kind::WarpBarrier, "a barrier of the warp");
  if (clock <= Tile64Clock) doubtPendingCopies();
  const Term steps = when ? truth(when) : constant(1);
  poke(clockAt(clock), peek(clockAt(clock)) + steps);
  if (isOfTile(clock)) poke(clockAt(clock, false), peek(clockAt(clock, false)) + steps);
}

void Machine::collective(std::string_view name, unsigned width) {
  if (isLive())
    launch_->barriers.push_back({step(), std::string(name), width, false, kernel_.exited});
}

void Machine::barrier(std::string_view name, unsigned width, Term fencesShared, Term fencesGlobal) {
  if (width == 1) return;
  collective(name, width);
  if (width == 0) {
    if (isLive()) {
      ++kernel_.groupBarriers;
      kernel_.rightAfterSpin = false;
      launch_->barriers.back().fencesShared = !fencesShared || truth(fencesShared).is(1);
      launch_->barriers.back().fencesGlobal = !fencesGlobal || truth(fencesGlobal).is(1);
    }
    for (const auto &[clock, fences] :
         {std::pair(SharedClock, fencesShared), std::pair(GlobalClock, fencesGlobal)}) {
      const bool isUniform = !fences || !fences.has(trait::Item);
      tick(clock, isUniform ? fences : Term());
      // Flags that differ are each work-item's own: what it leaves unfenced runs on past the
      // barrier.
      const Term now = peek(kernel_.clocks + Int(clock) * WordType.bytes);
      for (std::size_t index = isUniform ? 0 : launch_->accesses.size(); index-- > 0;) {
        Access access = launch_->accesses[index];
        access.guard =
            both(access.guard, both(negation(fences), eq(access.clocks[clock] + 1, now)));
        access.clocks[clock] = now;
        if (!access.guard.is(0) &&
            (program_.objects[access.object].space == Space::Shared) == (clock == SharedClock))
          launch_->accesses.push_back(std::move(access));
      }
    }
  } else if (width <= tileWidth(Tile64Clock) && std::has_single_bit(width)) {

    const auto clock = static_cast<Clock>(Tile2Clock + std::countr_zero(width) - 1);
    tick(clock);
    for (const auto &[isShared, fences] :
         {std::pair(true, fencesShared), std::pair(false, fencesGlobal)})
      if (fences) poke(clockAt(clock, isShared), peek(clockAt(clock, isShared)) - negation(fences));
  } else {
    gap("a barrier among " + std::to_string(width) + " work-items", true);
  }
}

void Machine::gather(std::string_view name) {
  barrier(name, 0);
  if (isLive()) launch_->barriers.back().needsAll = true;
}

void Machine::gridBarrier(std::string_view name) {
  if (isLive()) kernel_.afterSpin = false;
  if (isLive()) launch_->barriers.push_back({step(), std::string(name), 0, true, kernel_.exited});
  tick(GridClock);
}

void Machine::fence(Scope scope) { launch_->fences.push_back({step(), scope}); }

Term Machine::uniform(ScalarType type, unsigned width, Traits traits) {
  std::vector<Term> dependencies = counters_;
  for (const Term id : launch_->groupId)
    if (!id.isConstant()) dependencies.push_back(id);
  if (width != 0) dependencies.push_back(floorDiv(launch_->linearLocalId(), constant(width)));
  return unknowns_.dependingOn("collective", type.range(),
                               unknowns_.havocTraits(type, traits) | trait::Derived, dependencies);
}

bool Machine::repeatsInEachTile(Term value, unsigned width) {
  // In a trial run the counts of barriers are not solved yet, but they are the group's.
  TermMap<Term> counts;
  for (const Clock clock : {SharedClock, GlobalClock, GridClock})
    for (const Term count : symbolsOf(peek(kernel_.clocks + Int(clock) * WordType.bytes)))
      if (count.has(trait::Pending)) counts.emplace(count, constant(0));
  value = substitute(value, counts);
  if (!value.has(trait::Item) || value.has(trait::Pending)) return false;
  const auto [x, y, z] = launch_->localId;
  const bool usesOtherAxes =
      (!y.isConstant() && contains(value, y)) || (!z.isConstant() && contains(value, z));
  const bool rowsAreWhole =
      launch_->linearLocalId() == x || floorMod(launch_->blockSize[0], constant(width)).is(0);
  if (!usesOtherAxes && rowsAreWhole)
    return launch_->blockSize[0].is(width) || substitute(value, {{x, x + Int(width)}}) == value;
  const Term lane = floorMod(launch_->linearLocalId(), constant(width));
  return !substitute(value, {{lane, terms().symbol("lane", lane.range(), 0)}}).has(trait::Item);
}

Term Machine::dynamicShared() {
  if (!kernel_.dynamicShared)
    kernel_.dynamicShared = allocate(Space::Shared, "shared memory", kernel_.dynamicSharedBytes);
  return kernel_.dynamicShared;
}

void Machine::gap(std::string reason, bool maySynchronise, bool isValue) {
  if (!isLive()) return;
  if (const Site *site = here(); site && site->place.line != 0) {
    reason += " at line " + std::to_string(site->place.line);
    if (site->place.path != (launch_ ? kernel(launch_->kernel).place : run().place).path)
      reason += " of " + llvm::sys::path::filename(site->place.path).str();
  }
  if (launch_)
    launch_->gaps.push_back({std::move(reason), maySynchronise, kernel_.order,
                             counters_.empty() ? Term() : counters_.front(), isValue});
  else if (!isTrial())
    noteHostGap(std::move(reason));
}

} // namespace hetcheck
