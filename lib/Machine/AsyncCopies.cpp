// Copies that a work-item starts and later waits for.
//
// A copy's store is recorded where it starts, and again after each barrier that comes before any
// wait. Beyond that it is not followed which batch ends when, so a kernel is proved only if nothing
// is under way at its barriers and at its loads from the copies' destinations.
#include "hetcheck/Machine/Machine.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// The cells of KernelState::batches.
constexpr Int IsOpen = 0, Closed = WordType.bytes;

} // namespace

void Machine::startCopy(Term destination, Term source, Term size) {
  std::vector<Access> &accesses = launch_->accesses;
  const std::size_t before = accesses.size();
  if (source)
    copy(destination, source, size);
  else
    touch(destination, size, AccessKind::Write);
  for (Access &access : std::span(accesses).subspan(before)) {
    access.isAsynchronous = writes(access.kind);
    kernel_.sharing[access.object].asynchronously |= access.isAsynchronous;
  }
  poke(kernel_.batches + IsOpen, constant(1));
}

void Machine::commitCopies() {
  poke(kernel_.batches + IsOpen, constant(0));
  poke(kernel_.batches + Closed, peek(kernel_.batches + Closed) + 1);
}

void Machine::awaitCopies(Term kept) {
  const Term closed = peek(kernel_.batches + Closed);
  poke(kernel_.batches + Closed, !kept ? closed - 1 : kept.is(0) ? kept : minimum(closed, kept));
  kernel_.afterCopyWait = kernel_.order;
}

void Machine::doubtPendingCopies() {
  const Term pending =
      either(peek(kernel_.batches + IsOpen), lt(constant(0), peek(kernel_.batches + Closed)));
  if (!assuming(pending, guard()).is(0)) gap("an asynchronous copy that is still under way", false);
}

void Machine::carryCopiesOverBarrier() {
  const auto isCopiedTo = [](const auto &entry) { return entry.second.asynchronously; };
  if (std::ranges::none_of(kernel_.sharing, isCopiedTo)) return;
  doubtPendingCopies();
  const Term now = peek(kernel_.clocks + Int(SharedClock) * WordType.bytes);
  std::vector<Access> &accesses = launch_->accesses;
  for (std::size_t index = accesses.size(); index-- > 0;) {
    if (!accesses[index].isAsynchronous || accesses[index].order < kernel_.afterCopyWait ||
        accesses[index].clocks[SharedClock] + 1 != now)
      continue;
    Access late = accesses[index];
    late.clocks[SharedClock] = now;
    accesses.push_back(std::move(late));
  }
}

} // namespace hetcheck
