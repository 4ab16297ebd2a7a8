#include "LastGroup.h"

#include <algorithm>

namespace hetcheck::order {
namespace {

/// The group's id by which it chooses one of several counters; the constant 0 if there is just one.
/// Null if the counter is chosen in another way.
///   isLast = atomicAdd(&done[blockIdx.x], 1) == gridDim.y - 1;
Term columnOf(const Launch &launch, const Ticket &ticket) {
  const std::vector<Summand> parts = summandsOf(ticket.address);
  if (parts.empty()) return ticket.address.terms().constant(0);
  return parts.size() == 1 && std::ranges::count(launch.groupId, parts[0].monomial) != 0
             ? parts[0].monomial
             : Term();
}

/// The atomic that draws the ticket, if one work-item of every group of a column makes it once, or
/// none does, and nothing else changes the counter before the last has been drawn.
const Access *drawOf(const Launch &launch, const Ticket &ticket, Term column) {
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
  const auto isOtherAxis = [&](Term id) {
    return !id.isConstant() && id != column && contains(draw->guard, id);
  };
  const bool isOnce = draw && ticket.amount.is(1) && !ticket.mayWrap && draw->counters.empty() &&
                      !draw->guard.has(~(trait::Item | trait::Group | trait::Parameter)) &&
                      std::ranges::none_of(launch.groupId, isOtherAxis) &&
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

/// A launch in a graph is evaluated once, and finds what its last run has left.
bool runsOnce(const Context &context, const Launch &launch) {
  return std::ranges::count_if(context.runOf(launch).events, [&](const HostEvent &event) {
           const auto *command = std::get_if<Command>(&event.what);
           return command && command->launch &&
                  &context.program().launches[*command->launch] == &launch;
         }) == 1;
}

} // namespace

std::optional<Handover> handoverBetween(Context &context, const Launch &launch,
                                        const Access &earlier, const Access &later) {
  for (const Ticket &ticket : launch.tickets) {
    const Term column = contains(later.guard, ticket.value) ? columnOf(launch, ticket) : Term();
    const Access *draw = column ? drawOf(launch, ticket, column) : nullptr;
    if (!draw || context.object(draw->object).space == Space::Shared ||
        !isReleased(launch, earlier, *draw) || !isBefore(launch, *draw, later, *draw))
      continue;
    Term groups = context.terms().constant(1);
    for (unsigned axis = 0; axis < 3; ++axis)
      if (column.isConstant() || launch.groupId[axis] != column)
        groups = groups * launch.gridSize[axis];
    if (context.solver().refutes(
            both(both(launch.facts, later.guard), lt(ticket.value, groups - 1))))
      return Handover{ticket.startsAtZero && runsOnce(context, launch) ? 0 : draw->object, column};
  }
  return std::nullopt;
}

} // namespace hetcheck::order
