// Integers that a group stages in shared memory, each work-item its own element. What another
// work-item loads is then known, and may well be an index.
//   rows[threadIdx.x] = order[first + threadIdx.x];   __syncthreads();
//   for (int k = 0; k < 128; ++k) out[rows[k] * width + column] = value;
#include "hetcheck/Machine/Machine.h"

#include <llvm/ADT/STLExtras.h>

namespace hetcheck {
namespace {

/// Whether a load of `type` gives `value` back. Index arithmetic is taken not to overflow.
bool keepsValue(Term value, ScalarType type) {
  const Interval range = value.range();
  return type.isSigned && type.bytes >= IntType.bytes
             ? range.low < 0 || range.high <= type.range().high || value.op() == Op::Sum
             : range.low >= type.range().low && range.high <= type.range().high;
}

bool dependsOnOthers(Term term, Term id) {
  return llvm::any_of(symbolsOf(term), [&](Term symbol) {
    return symbol != id && symbol.has(trait::Item | trait::Counter);
  });
}

} // namespace

Term Machine::readStaged(const Target &target, ScalarType type) {
  constexpr std::uint32_t MaxValueSize = 200;
  Sharing &sharing = kernel_.sharing[target.object];
  if (program_.objects[target.object].space != Space::Shared ||
      program_.objects[target.object].initialised || sharing.atomically || sharing.asynchronously ||
      type.kind != ScalarType::Kind::Integer ||
      (!counters_.empty() && (!kernel_.beforeLoop || sharing.storedInLoop)))
    return {};
  const Access *store = nullptr;
  for (const Access &access : launch_->accesses)
    if (access.object == target.object && writes(access.kind) && std::exchange(store, &access))
      return {};
  if (!store || store->kind != AccessKind::Write || store->byLibrary || store->peer ||
      !store->size.is(type.bytes) || !store->value || !store->value.has(trait::Item) ||
      store->value.has(trait::Real | trait::Lost | trait::Ticket | trait::Polled) ||
      store->value.size() > MaxValueSize || !keepsValue(store->value, type) ||
      store->clocks[SharedClock] == clocksFor(target.object)[SharedClock])
    return {};
  const Term bytes = constant(type.bytes);
  if (!floorMod(store->offset, bytes).is(0) || !floorMod(target.offset, bytes).is(0)) return {};
  for (const auto [id, size] : llvm::zip(launch_->localId, launch_->blockSize)) {
    const std::optional<Linear> line =
        id.isConstant() ? std::nullopt : linearIn(floorDiv(store->offset, bytes), id);
    if (!line || !line->slope.is(1) || line->rest.has(trait::Varying) ||
        dependsOnOthers(store->guard, id) || dependsOnOthers(store->value, id))
      continue;
    // The work-item that would have stored it must exist, and must have done so.
    const Term owner = floorDiv(target.offset, bytes) - line->rest;
    const Term isSet = both(both(le(constant(0), owner), lt(owner, size)),
                            substitute(store->guard, {{id, owner}}));
    if (!assuming(isSet, both(guard(), launch_->facts)).is(1)) continue;
    sharing.takenForInvariant |= !counters_.empty();
    return substitute(store->value, {{id, owner}});
  }
  return {};
}

} // namespace hetcheck
