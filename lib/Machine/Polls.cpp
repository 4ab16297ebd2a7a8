// Loops that do nothing but wait for a flag or a counter to have a value.
//   while (atomicAdd(&arrived, 0) < expected) {}
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

using Change = Atomicity::Change;

constexpr Traits Loaded = trait::Polled | trait::Data | trait::Lost;

bool onlyLooks(const Access &access) {
  return access.kind == AccessKind::Read ? access.isVolatile
                                         : access.atomicity.change == Change::None;
}

bool isSamePlace(const Access &one, const Access &other) {
  return one.object == other.object && one.offset == other.offset;
}

/// The outermost parts of `term` that `isWanted` picks.
std::vector<Term> partsOf(Term term, llvm::function_ref<bool(Term)> isWanted) {
  std::vector<Term> parts;
  visit(term, [&](Term part) {
    if (isWanted(part)) parts.push_back(part);
    return parts.empty() || parts.back() != part;
  });
  return parts;
}

/// Where `condition` has what the work-item's latest addition to the flag found; null if nowhere.
Term drawnIn(Term condition, std::span<const Access> before, const Access &look) {
  const auto addition = llvm::find_if(llvm::reverse(before), [&](const Access &access) {
    return access.object == look.object && access.atomicity.change == Change::Add;
  });
  if (addition == before.rend() || !isSamePlace(*addition, look)) return {};
  const std::vector<Term> uses = partsOf(condition, [&](Term part) {
    return isUnknown(part, trait::Polled) &&
           &part.declaration() == &addition->atomicity.result.declaration();
  });
  return uses.size() == 1 ? uses[0] : Term();
}

/// What the host is known to have left there; null if it is not.
Term initialValue(const ContentsRef *contents, const Access &look) {
  if (!contents) return {};
  if ((*contents)->cells.empty() && (*contents)->rest.kind == Background::Kind::Zero)
    return look.size.terms().constant(0);
  if (!look.offset.isConstant()) return {};
  const auto cells = (*contents)->overlapping(static_cast<std::int64_t>(look.offset.value()),
                                              static_cast<std::int64_t>(look.size.value()));
  const bool isKnown = cells.size() == 1 && cells[0].value && cells[0].value.isConstant() &&
                       look.size.is(cells[0].size);
  return isKnown ? cells[0].value : Term();
}

} // namespace

bool Machine::notePoll(std::size_t first, Term continues, Term step) {
  const auto isVariable = [&](const Access &access) { return !object(access.object).isConstant; };
  const std::span<const Access> before = std::span(launch_->accesses).first(first);
  const auto inLoop =
      llvm::make_filter_range(llvm::drop_begin(launch_->accesses, first), isVariable);
  if (!llvm::hasSingleElement(inLoop) || !onlyLooks(*inLoop.begin())) return false;
  const Access look = *inLoop.begin();
  const std::vector<Term> values = partsOf(
      continues, [&](Term part) { return isUnknown(part, Loaded) && contains(part, step); });
  if (values.size() != 1 || look.peer || look.counters.size() != counters_.size() + 1 ||
      contains(look.offset, look.counters.back()))
    return false;
  const Term seen = unknowns_.symbol("seen", values[0].range(), trait::Counter);
  Term ends = negation(assuming(substitute(continues, {{values[0], seen}}), lt(constant(0), step)));
  if (contains(ends, step)) return false;
  Term drawn;
  if (const Term result = drawnIn(ends, before, look)) {
    drawn = unknowns_.symbol("drawn", seen.range(), trait::Counter);
    ends = substitute(ends, {{result, drawn}});
  }
  // A loop that tests before it loads may be skipped, unless its first value is the flag's too.
  const Term atStart = substitute(continues, {{step, constant(0)}});
  const auto last = llvm::find_if(llvm::reverse(before), isVariable);
  const bool isPrimed = contains(atStart, substitute(values[0], {{step, constant(0)}})) ||
                        (last != before.rend() && onlyLooks(*last) && isSamePlace(*last, look) &&
                         atStart.has(Loaded));

  const auto isInLoop = [&](const Fence &fence) { return fence.counters == look.counters; };
  Scope scope = look.atomicity.acquires ? look.scope : Scope::WorkItem;
  for (const Fence &fence : launch_->fences)
    if (isInLoop(fence) && fence.order > look.order) scope = std::max(scope, fence.scope);
  std::erase_if(launch_->fences, isInLoop);
  branch(isPrimed ? constant(1) : atStart, [&] {
    sync(Sync::Kind::Poll, "the loop that polls", ends);
    Sync &poll = launch_->syncs.back();
    poll.site = look.site;
    poll.object = look.object;
    poll.offset = look.offset;
    poll.bytes = static_cast<unsigned>(look.size.value());
    poll.seen = seen;
    poll.drawn = drawn;
    poll.scope = scope;
    poll.initial = initialValue(initial_.find(look.object), look);
  });
  return true;
}

} // namespace hetcheck
