// Barriers at which arriving and waiting are two things, and loops that wait for a flag.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

using Kind = Sync::Kind;
using Change = Atomicity::Change;

constexpr Int BarrierBytes = 8;

/// Whether the clocks show all that it orders, or else the machine sees when they do not.
bool isCountedByClocks(Kind kind) {
  return kind == Kind::WarpBarrier || kind == Kind::Commit || kind == Kind::Finish ||
         kind == Kind::Poll;
}

bool onlyLooks(const Access &access) {
  return access.kind == AccessKind::Read ? access.isVolatile
                                         : access.atomicity.change == Change::None;
}

/// The values in `term` that were loaded in round `step` or next to it.
std::vector<Term> polledIn(Term term, Term step) {
  std::vector<Term> values;
  visit(term, [&](Term part) {
    const bool isValue =
        isUnknown(part, trait::Polled | trait::Data | trait::Lost) && contains(part, step);
    if (isValue) values.push_back(part);
    return !isValue;
  });
  return values;
}

} // namespace

void Machine::sync(Kind kind, std::string_view name, Term amount, Flight flight) {
  if (!isLive()) return;
  Sync &sync = launch_->syncs.emplace_back(Sync{step(), kind, std::string(name), amount, flight});
  sync.shuffles = peek(clockAt(ShuffleClock));
  launch_->needsSchedule |= !isCountedByClocks(kind);
}

void Machine::syncAt(Term address, Kind kind, std::string_view name, Term amount, bool isCounted) {
  if (!isLive()) return;
  kernel_.hasBarrierObjects = true;
  const bool neededSchedule = launch_->needsSchedule;
  for (Target target : resolve(address)) {
    if (target.object == 0 || program_.objects[target.object].space != Space::Shared) {
      gap(std::string(name) + " on a barrier that is not known to lie in shared memory", true);
      continue;
    }
    branch(target.condition, [&] {
      // Only setting it up is a plain store, with which every other use races.
      if (kind == Kind::Initialise)
        record(target, constant(BarrierBytes), AccessKind::Write, amount);
      else if (kind == Kind::Arrive || kind == Kind::Drop || kind == Kind::Wait)
        record(target, constant(BarrierBytes), AccessKind::Atomic, {});
      sync(kind, name, amount, kind == Kind::Track ? Flight::Copy : Flight::None);
      Sync &last = launch_->syncs.back();
      last.object = target.object;
      last.peer = splitPeer(target.offset);
      last.offset = target.offset;
    });
  }
  if (isCounted) launch_->needsSchedule = neededSchedule;
}

//   if (isProducer) { fill(tile); __barrier_sync(0); } else { __barrier_sync(0); use(tile); }
void Machine::numberedBarrier(std::string_view name, Term number, Term threads, bool waits) {
  if (!isLive()) return;
  const bool isForAll = !threads || threads == launch_->groupSize();
  if (waits && isForAll && !guard().has(trait::Item) && !number.has(trait::Item))
    return barrier(name, 0);
  sync(waits ? Kind::NumberedWait : Kind::NumberedArrive, name, threads);
  launch_->syncs.back().offset = number;
}

// Outside a loop that repeats it, it is taken to give up. That can happen, so the faults that
// follow are real; it proves nothing.
Term Machine::tryWait(llvm::function_ref<void()> wait) {
  ++kernel_.polls;
  if (!kernel_.pollSucceeds) gap("a wait that may give up and is not repeated", false);
  if (kernel_.pollSucceeds == true) wait();
  return constant(kernel_.pollSucceeds == true);
}

void Machine::assumeInWords(std::string condition) {
  if (isLive() && !llvm::is_contained(launch_->assumptions, condition))
    launch_->assumptions.push_back(std::move(condition));
}

//   while (atomicAdd(&arrived, 0) < expected) {}
bool Machine::notePoll(std::size_t first, Term continues, Term step) {
  if (launch_->accesses.size() != first + 1 || !onlyLooks(launch_->accesses[first])) return false;
  const Access look = launch_->accesses[first];
  if (look.counters.empty()) return false;
  const std::vector<Term> values = polledIn(continues, step);
  if (values.size() != 1 || look.peer || contains(look.offset, look.counters.back())) return false;
  const Term seen = unknowns_.symbol("seen", values[0].range(), trait::Counter);
  Term ends =
      negation(substitute(substitute(continues, {{values[0], seen}}), {{step, constant(1)}}));
  // A loop that tests before it loads has the first round's value from outside.
  const Term atStart = substitute(continues, {{step, constant(0)}});
  const bool looksFirst = contains(atStart, substitute(values[0], {{step, constant(0)}}));
  if (contains(assuming(substitute(continues, {{values[0], seen}}), lt(constant(0), step)), step))
    return false;

  Term drawn;
  for (const Access &earlier : llvm::reverse(llvm::drop_end(launch_->accesses))) {
    if (earlier.object != look.object || earlier.atomicity.change != Change::Add) continue;
    if (const Term result = earlier.atomicity.result;
        earlier.offset == look.offset && contains(ends, result)) {
      drawn = unknowns_.symbol("drawn", values[0].range(), trait::Counter);
      ends = substitute(ends, {{result, drawn}});
    }
    break;
  }
  // With the first value from a load of the same flag, skipping the loop is as good as ending it.
  const bool isPrimed = looksFirst || (first > 0 && onlyLooks(launch_->accesses[first - 1]) &&
                                       launch_->accesses[first - 1].object == look.object &&
                                       launch_->accesses[first - 1].offset == look.offset &&
                                       atStart.has(trait::Polled | trait::Data | trait::Lost));
  const auto isInLoop = [&](const Fence &fence) { return fence.order > look.order; };
  const auto fence = llvm::find_if(launch_->fences, isInLoop);
  const Scope scope = fence != launch_->fences.end() ? fence->scope
                      : look.atomicity.acquires      ? look.scope
                                                     : Scope::WorkItem;
  std::erase_if(launch_->fences, [&](const Fence &each) { return each.counters == look.counters; });
  branch(isPrimed ? constant(1) : atStart, [&] {
    sync(Kind::Poll, "the loop that polls", ends);
    Sync &poll = launch_->syncs.back();
    poll.site = look.site;
    poll.object = look.object;
    poll.offset = look.offset;
    poll.bytes = static_cast<unsigned>(look.size.value());
    poll.seen = seen;
    poll.drawn = drawn;
    poll.scope = scope;
    const ContentsRef *contents = initial_.find(look.object);
    if (contents && (*contents)->cells.empty() && (*contents)->rest.kind == Background::Kind::Zero)
      poll.initial = constant(0);
    else if (contents && look.offset.isConstant())
      for (const Cell &cell :
           (*contents)->overlapping(static_cast<std::int64_t>(look.offset.value()), poll.bytes))
        if (cell.value && cell.value.isConstant() && cell.size == poll.bytes)
          poll.initial = cell.value;
  });
  return true;
}

} // namespace hetcheck
