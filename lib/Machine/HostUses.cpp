// Which of the host's loads and stores go into the model: those of memory that a device has been
// given, and the reads of memory that holds nothing, which may stand for a result.
#include "hetcheck/Machine/Machine.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <ranges>

namespace hetcheck {
namespace {

bool isArray(const MemoryObject &object) {
  constexpr Int SmallestArray = 32;
  return object.site && object.size && object.size.range().high >= SmallestArray;
}

/// Whether an object of the host is undefined, or an array that has been given only zeros.
bool holdsNothing(const MemoryObject &object, const ContentsRef *contents, bool isScalarLoad) {
  if (!contents || !object.size || object.isConstant || object.space == Space::Device ||
      object.space == Space::Managed)
    return false;
  if (isArray(object)) return !object.isFilled;
  return !object.isFilled && (*contents)->cells.empty() &&
         (*contents)->rest.kind == Background::Kind::Undefined && isScalarLoad;
}

/// Whether an array is stored to only on paths that do not lead to `guard`.
///   if (isJulia) { fetch(image, device);   save(image); }
///   else save(image);
bool isSetElsewhere(const MemoryObject &object, Term guard) {
  return object.storedIf && !object.isLoose && !object.isStoredToInLoop && isArray(object) &&
         (object.space == Space::Pageable || object.space == Space::Pinned) &&
         both(object.storedIf, guard).is(0);
}

/// Whether nothing speaks against `guard` in the first round of the loops. What a loop has lost may
/// be known there, and may keep that round away.
///   if (filled[bin] > 0) sum += last[bin];
///   last[bin] = value;   ++filled[bin];
bool holdsInFirstRound(Term guard, std::span<const Term> counters) {
  Substitution first;
  for (const Term counter : counters) first.add(counter, guard.terms().constant(0));
  return !first(guard).is(0) && std::ranges::none_of(conjuncts(guard), [&](Term test) {
    const bool isBound =
        test.op() == Op::NonNegative && std::ranges::any_of(counters, [&](Term counter) {
          return coefficientOf(test.operand(0), counter) < 0;
        });
    return !isBound && test.has(trait::HostLost | trait::Data) &&
           (test.has(trait::Counter) || test.op() == Op::NonNegative);
  });
}

/// `guard` without the tests that the run had passed before its loops began.
Term ownTestsOf(Term guard, const HostRun &run) {
  const auto events = run.events | std::views::reverse;
  const auto outside =
      std::ranges::find_if(events, [](const HostEvent &event) { return event.counters.empty(); });
  if (outside == events.end()) return guard;
  return keepConjuncts(guard, [passed = conjuncts(outside->guard)](Term test) {
    return std::ranges::count(passed, test) == 0;
  });
}

} // namespace

bool Machine::isUnset(ObjectId id) {
  const MemoryObject &object = program_.objects[id];
  return !object.initialised && !object.isLoose &&
         id >= std::max(untouched_.first, untouched_.firstInLoop) &&
         (!object.isStoredTo || isSetElsewhere(object, guard()));
}

bool Machine::isUnsetArray(Term address) {
  const MemoryObject *object = objectOf(address);
  return object && object->space == Space::Pageable && isArray(*object) &&
         !object->isStoredToInLoop && isUnset(objectIdOf(address));
}

void Machine::recordOnHost(const Target &target, Term size, AccessKind kind, Term value,
                           bool isVolatile) {
  MemoryObject &object = program_.objects[target.object];
  object.isLoaded |= kind != AccessKind::Write;
  if (target.object != 0 && target.object < firstDeferred_) object.watched = true;
  if (watchesEverything_ && target.object != 0 && !object.isConstant)
    object.watched |=
        object.space != Space::Stack || !object.size || object.size.range().high > WordType.bytes;
  const bool mayMissResult =
      kind == AccessKind::Read && (watchesEverything_ || !run().events.empty());
  const bool isBlank =
      mayMissResult &&
      (holdsNothing(object, contentsIn(state_.store, target.object), bool(value)) ||
       isSetElsewhere(object, guard()));
  const bool isUndefined = mayMissResult && isUnset(target.object);
  const bool isUnsetAtFirst = isUndefined && object.isStoredToInLoop && !counters_.empty() &&
                              object.space == Space::Pageable && isArray(object);
  if (!object.watched && !isBlank && !isUnsetAtFirst) return;
  const llvm::SaveAndRestore under(enclosingPath_, both(enclosingPath_, target.condition));
  const ByteRange bytes{target.offset + baseOf(target.object), size};
  if (object.watched || isBlank)
    emit(HostUse{writes(kind) ? HostUse::Kind::Write : HostUse::Kind::Read, bytes, isVolatile,
                 isBlank, isBlank && isUndefined && !object.isStoredToInLoop});
  if (!isUnsetAtFirst || !holdsInFirstRound(ownTestsOf(guard(), run()), counters_)) return;
  //   for (int i = 1; i < n; ++i)
  //     if (found[i] < found[0]) swap(found[0], found[i]);
  for (const Term counter : counters_) enclosingPath_ = both(enclosingPath_, negation(counter));
  emit(HostUse{.bytes = bytes, .isUndefined = true, .isFirstRound = true});
}

} // namespace hetcheck
