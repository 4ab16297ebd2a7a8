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

/// Whether no other copy of the open batch can go there, which would need an order between the two.
bool isFreshPlace(const Launch &launch, const Target &target, Term size,
                  std::span<const Term> counters) {
  const auto commit = llvm::find_if(llvm::reverse(launch.syncs), [](const Sync &sync) {
    return sync.kind == Sync::Kind::Commit && sync.guard.is(1);
  });
  for (const Access &earlier : llvm::reverse(launch.accesses)) {
    if (commit != launch.syncs.rend() && earlier.order < commit->order) break;
    if (earlier.flight == Flight::Copy && earlier.object == target.object &&
        !both(lt(earlier.offset, target.offset + size),
              lt(target.offset, earlier.offset + earlier.size))
             .is(0))
      return false;
  }
  if (counters.empty()) return true;
  const std::optional<Linear> line = linearIn(target.offset, counters.back());
  return line && le(size, line->slope).is(1);
}

} // namespace

void Machine::startCopy(Term destination, Term source, Term size) {
  const std::size_t first = launch_->accesses.size();
  const bool followsBatch =
      !assuming(le(peek(kernel_.batches + Closed), constant(0)), guard()).is(1);
  for (const Target &target : resolve(destination))
    kernel_.sharing[target.object].asynchronously =
        followsBatch || !isFreshPlace(*launch_, target, size, counters_);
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
