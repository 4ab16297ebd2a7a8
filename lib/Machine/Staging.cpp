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
  // An element that the one store leaves out is undefined, so its guard does not matter.
  const Term bytes = constant(type.bytes);
  if (!floorMod(store->offset, bytes).is(0) || !floorMod(target.offset, bytes).is(0)) return {};
  const Term element = floorDiv(store->offset, bytes);
  const Term wanted = terms().symbol("element", WordType.range(), 0);
  for (const Term id : launch_->localId) {
    const std::optional<Linear> line = id.isConstant() ? std::nullopt : linearIn(element, id);
    if (!line || !line->slope.is(1)) continue;
    const Term value = substitute(store->value, {{id, wanted - line->rest}});
    if (value.has(trait::Item | trait::Counter)) continue;
    sharing.takenForInvariant |= !counters_.empty();
    return substitute(value, {{wanted, floorDiv(target.offset, bytes)}});
  }
  return {};
}

} // namespace hetcheck
