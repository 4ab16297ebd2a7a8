#include "LastGroup.h"

#include <algorithm>

namespace hetcheck::order {
namespace {

/// The atomic that draws the ticket, if one work-item of every group makes it once and nothing else
/// changes the counter before the last has been drawn.
const Access *drawOf(const Launch &launch, const Ticket &ticket) {
  const Access *draw = nullptr;
  for (const Access &access : launch.accesses) {
    if (access.object != objectAt(ticket.address.value()) || !writes(access.kind) ||
        contains(access.guard, ticket.value))
      continue;
    if (draw || !access.accumulates || access.scope != Scope::Device) return nullptr;
    draw = &access;
  }
  const auto isPinned = [&](Term id) {
    const Interval bounds = boundsOf(id, draw->guard);
    return bounds.low == 0 && bounds.high == 0;
  };
  const bool isOnce = draw && ticket.amount.is(1) && !ticket.mayWrap &&
                      ticket.address.isConstant() && draw->counters.empty() &&
                      !draw->guard.has(~trait::Item) &&
                      std::ranges::all_of(launch.localId, isPinned);
  return isOnce ? draw : nullptr;
}

/// Whether a work-item that takes both steps, or a barrier between them, puts them in order.
bool isBefore(const Launch &launch, const Step &first, const Step &second, const Step &draw) {
  const auto isDrawer = [&](const Step &step) { return assuming(draw.guard, step.guard).is(1); };
  return first.order < second.order &&
         ((isDrawer(first) && isDrawer(second)) ||
          std::ranges::any_of(
              launch.barriers,
              [&](const Barrier &barrier) {
                return barrier.fencesGlobal && barrier.counters.empty() &&
                       first.order < barrier.order && barrier.order < second.order &&
                       assuming(barrier.guard, second.guard).is(1);
              }));
}

bool isReleased(const Launch &launch, const Access &access, const Access &draw) {
  if (&access == &draw) return true;
  if (access.flight != Flight::None) return false;
  if (draw.atomicity.releases) return isBefore(launch, access, draw, draw);
  return std::ranges::any_of(launch.fences, [&](const Fence &fence) {
    if (fence.scope != Scope::Device || !fence.counters.empty() || fence.order < access.order ||
        fence.order > draw.order)
      return false;
    Step own = fence;
    own.guard = both(fence.guard, access.guard);
    return (assuming(fence.guard, access.guard).is(1) && isBefore(launch, own, draw, draw)) ||
           (assuming(fence.guard, draw.guard).is(1) &&
            isBefore(launch, access, {fence.site, draw.guard, {}, fence.order}, draw));
  });
}

} // namespace

ObjectId counterBetween(Context &context, const Launch &launch, const Access &earlier,
                        const Access &later) {
  const Term last = launch.gridSize[0] * launch.gridSize[1] * launch.gridSize[2] - 1;
  for (const Ticket &ticket : launch.tickets) {
    const Access *draw = contains(later.guard, ticket.value) ? drawOf(launch, ticket) : nullptr;
    if (draw && context.object(draw->object).space != Space::Shared &&
        isReleased(launch, earlier, *draw) && isBefore(launch, *draw, later, *draw) &&
        context.solver().refutes(both(both(launch.facts, later.guard), lt(ticket.value, last))))
      return draw->object;
  }
  return 0;
}

} // namespace hetcheck::order
