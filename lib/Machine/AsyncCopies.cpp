// Work that a work-item starts and later waits for.
//
// An access is recorded where it starts. If no copy is under way at any barrier, or at any other
// access to its destination, the clocks order it like a plain store. All else takes a schedule.
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

/// The cells of KernelState::batches.
constexpr Int IsOpen = 0, Closed = WordType.bytes;

} // namespace

void Machine::startCopy(Term destination, Term source, Term size) {
  const std::size_t first = launch_->accesses.size();
  // One copy does not wait for another.
  for (const Target &target : resolve(destination))
    kernel_.sharing[target.object].asynchronously = false;
  if (source)
    copy(destination, source, size);
  else
    touch(destination, size, AccessKind::Write);
  for (Access &access : llvm::drop_begin(launch_->accesses, first)) {
    if (!writes(access.kind)) continue;
    access.flight = Flight::Copy;
    kernel_.sharing[access.object].asynchronously = true;
  }
  poke(kernel_.batches + IsOpen, constant(1));
}

void Machine::inFlight(Flight flight, llvm::function_ref<void()> body, bool isSizeGuessed) {
  const std::size_t first = launch_->accesses.size();
  body();
  for (Access &access : llvm::drop_begin(launch_->accesses, first)) {
    access.flight = flight;
    access.isSizeGuessed = isSizeGuessed;
    launch_->needsSchedule = true;
  }
}

void Machine::startBulkCopy(Term destination, Term source, Term size, Term barrier) {
  const bool isMapped = llvm::is_contained(llvm::make_first_range(kernel_.boxes), size);
  if (source)
    inFlight(
        barrier ? Flight::Delivery : Flight::BulkRead,
        [&] { touch(source, size, AccessKind::Read); }, isMapped);
  if (destination)
    inFlight(
        barrier ? Flight::Delivery : Flight::BulkWrite,
        [&] { touch(destination, size, AccessKind::Write); }, isMapped);
  else
    assumeInWords("no other access meets what it stores through a tensor map");
  if (barrier) syncAt(barrier, Sync::Kind::Deliver, "a bulk copy", size);
}

void Machine::commit(Flight flight) {
  sync(Sync::Kind::Commit, "a commit", {}, flight);
  if (flight != Flight::Copy) return;
  poke(kernel_.batches + IsOpen, constant(0));
  poke(kernel_.batches + Closed, peek(kernel_.batches + Closed) + 1);
}

void Machine::finish(Term kept, Flight flight) {
  sync(Sync::Kind::Finish, "a wait for batches", kept, flight);
  if (flight != Flight::Copy) return;
  const Term closed = peek(kernel_.batches + Closed);
  poke(kernel_.batches + Closed, !kept ? closed - 1 : kept.is(0) ? kept : minimum(closed, kept));
}

void Machine::settleCopies() {
  for (const Int cell : {IsOpen, Closed}) poke(kernel_.batches + cell, constant(0));
}

void Machine::doubtPendingCopies() {
  if (isTrial() || !isLive()) return;
  const Term pending =
      either(peek(kernel_.batches + IsOpen), lt(constant(0), peek(kernel_.batches + Closed)));
  launch_->needsSchedule |= !assuming(pending, guard()).is(0);
}

} // namespace hetcheck
