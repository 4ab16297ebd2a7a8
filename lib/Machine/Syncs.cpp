// Barriers at which arriving and waiting are two things.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

using Kind = Sync::Kind;

constexpr Int BarrierBytes = 8;

/// Whether the clocks show all that it orders, or else the machine sees when they do not.
bool isCountedByClocks(Kind kind) {
  return kind == Kind::WarpBarrier || kind == Kind::Commit || kind == Kind::Finish ||
         kind == Kind::Poll;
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
// follow are real.
//   bool isReady = try_wait(full);   other_work();   if (!isReady) wait(full);
Term Machine::tryWait(llvm::function_ref<void()> wait) {
  const unsigned turn = std::min(kernel_.polls++, 31U);
  const bool succeeds = (kernel_.pollAnswers.value_or(0) >> turn & 1) != 0;
  if (succeeds) wait();
  if (!kernel_.pollAnswers && !isTrial()) {
    const Site *site = here();
    while (site->caller) site = site->caller;
    assumeInWords("the test of a barrier at line " + std::to_string(site->place.line) +
                  " only ever skips a wait for the same phase");
  }
  return constant(succeeds);
}

void Machine::assumeInWords(std::string condition) {
  if (isLive() && !llvm::is_contained(launch_->assumptions, condition))
    launch_->assumptions.push_back(std::move(condition));
}

} // namespace hetcheck
