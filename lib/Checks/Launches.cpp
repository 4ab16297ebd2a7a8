// Runs the checks of one launch on every launch that needs them.
#include "EachCheck.h"
#include "hetcheck/Analysis/HappensBefore.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// How many launches from one place are searched for races once their kernel cannot be proved.
constexpr unsigned MaxFurtherLaunches = 8;

/// Makes the launch's proof rest on a condition that no term expresses.
void assumeInWords(CheckContext &context, const Launch &launch, const std::string &text) {
  context.ledger().assume(launch,
                          std::array{Condition{context.terms().constant(1), text, true, true}});
}

/// The races of two objects are searched apart, which is right only if they are two.
///   shift<<<1, 256>>>(levels[i], result);      // `levels` is too long to follow
void assumeAliasesDiffer(CheckContext &context, const Launch &launch) {
  for (const Access &lost : launch.accesses)
    if (context.object(lost.object).isAlias &&
        std::ranges::any_of(launch.accesses, [&](const Access &other) {
          return other.object != lost.object &&
                 context.object(other.object).space != Space::Shared &&
                 (writes(lost.kind) || writes(other.kind)) &&
                 !both(lost.isTarget, other.isTarget).is(0);
        }))
      return assumeInWords(context, launch, "its pointer arguments do not overlap");
}

/// Tickets are distinct only until their counter starts again.
///   list[atomicInc(&next, capacity - 1)] = item;
void assumeTicketsDoNotWrap(CheckContext &context, const Launch &launch) {
  for (const Ticket &ticket : launch.tickets)
    if (ticket.mayWrap && std::ranges::any_of(launch.accesses, [&](const Access &access) {
          return writes(access.kind) && !isAtomic(access.kind) &&
                 (contains(access.offset, ticket.value) || contains(access.guard, ticket.value));
        }))
      return assumeInWords(context, launch, "no counter wraps round at its limit");
}

/// Only a launch that is seen shows whether its last work-group is smaller than the others.
///   out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = value;
void assumeGroupsAreWhole(CheckContext &context, const Launch &launch) {
  if (launch.assumesWholeGroups) assumeInWords(context, launch, "its work-groups are all one size");
}

/// Directed waits are followed for small inputs and one size of group.
void assumeOrderHolds(CheckContext &context, const Launch &launch) {
  const HappensBefore &order = context.orderOf(launch);
  if (std::string obstacle = order.obstacle(); !obstacle.empty())
    context.ledger().doubt(launch, std::move(obstacle));
  for (const auto &[term, bound] : order.bounds())
    context.ledger().assume(launch, le(term, context.terms().constant(bound)));
  for (const auto &[line, rounds] : order.rounds())
    context.ledger().limitRounds(launch, line, rounds);
  for (const auto &[term, value] : order.guesses())
    context.ledger().assume(launch, eq(term, context.terms().constant(value)));
  for (const std::string &text : launch.assumptions) assumeInWords(context, launch, text);
}

class Review {
public:
  explicit Review(CheckContext &context)
      : context_(context), onWrites_(context.program().kernels.size()), onReads_(onWrites_) {}

  void check(const Launch &launch) {
    if (!seen_.insert(context_.keyOf(launch)).second) return context_.ledger().dismiss(launch);
    const bool diverges = checkDivergentBarrier(context_, launch);
    if (context_.isEnabled("warp-mask")) checkWarpMask(context_, launch);
    if (context_.isExplained(launch) || (diverges && context_.isEnabled("divergent-barrier"))) {
      for (const char *check : {"overlapping-write", "read-write-race"})
        context_.ledger().leaveOpen(launch, check);
      return;
    }
    checkRaces(launch);
    if (context_.isEnabled("uninitialized-read")) checkUninitializedRead(context_, launch);
  }

private:
  void checkRaces(const Launch &launch) {
    const auto isWatched = [&](const Access &access) { return context_.isWatched(access.site); };
    if (launch.site && !context_.ledger().mayBeProved(launch) &&
        ++furtherLaunches_[{launch.kernel, launch.site->place}] > MaxFurtherLaunches &&
        std::ranges::none_of(launch.accesses, isWatched))
      return;
    assumeAliasesDiffer(context_, launch);
    assumeTicketsDoNotWrap(context_, launch);
    assumeGroupsAreWhole(context_, launch);
    assumeOrderHolds(context_, launch);

    const std::set<Place> reported =
        checkOverlappingWrite(context_, launch, onWrites_[launch.kernel]);
    checkReadWriteRace(context_, launch, onReads_[launch.kernel],
                       context_.isEnabled("overlapping-write") ? reported : std::set<Place>());
    for (const std::string &text : context_.orderOf(launch).assumptions())
      assumeInWords(context_, launch, text);
  }

  CheckContext &context_;
  std::set<std::vector<std::uint32_t>> seen_;
  std::map<std::pair<std::size_t, Place>, unsigned> furtherLaunches_;
  /// By kernel.
  std::vector<Effort> onWrites_, onReads_;
};

} // namespace

void checkLaunches(CheckContext &context, const std::function<bool(const Kernel &)> &isWanted) {
  Review review(context);
  for (const Launch &launch : context.program().launches) {
    if (!launch.gaps.empty()) context.ledger().doubt(launch, launch.gaps.front().reason);
    if (!isWanted(context.program().kernels[launch.kernel]))
      context.ledger().doubt(launch, "its races were not searched");
    // A launch that never happens must not stand for a later one that does.
    else if (!launch.hostGuard.is(1) && context.solver().refutes(launch.hostGuard))
      context.ledger().dismiss(launch);
    else
      review.check(launch);
  }
}

} // namespace hetcheck
