#include "hetcheck/Model/Memory.h"

namespace hetcheck {
namespace {

/// More alternatives than this come only from tables of pointers, which are then given up on.
constexpr std::size_t MaxTargets = 16;
/// Alternatives that are null or cannot be taken add no target, so the splits need a limit too.
constexpr unsigned MaxSplits = 8 * MaxTargets;
/// To simplify a larger alternative at each split would cost more than all else in a run.
constexpr std::uint32_t MaxSimplifiedSize = 2000;

bool isAddressSized(Int value) { return objectAt(value < 0 ? -value : value) != 0; }

/// A choice within `address` that decides which object it points into.
std::optional<Term> decidingChoice(Term address, unsigned depth) {
  if (depth > 2 * MaxTargets) return std::nullopt;
  for (const Summand &summand : summandsOf(address)) {
    const Term atom = summand.monomial;
    if (atom.op() != Op::Ite) continue;
    for (const Term arm : atom.operands().subspan(1))
      if (isAddressSized(arm.value() * summand.coefficient) || decidingChoice(arm, depth + 1))
        return atom;
  }
  return std::nullopt;
}

void collect(Term address, Term condition, std::vector<Target> &targets, unsigned &splits) {
  if (condition.is(0) || address.is(0)) return;
  const std::optional<Term> choice =
      targets.size() < MaxTargets && splits < MaxSplits ? decidingChoice(address, 0) : std::nullopt;
  if (!choice) {
    const ObjectId object = decidingChoice(address, 0) ? 0 : objectAt(address.value());
    if (object != 0 || !address.isConstant())
      targets.push_back({condition, object, address - baseOf(object)});
    return;
  }
  ++splits;
  const Term test = choice->operand(0);
  for (const bool taken : {true, false}) {
    const Term fact = taken ? test : negation(test);
    const Term arm = substitute(address, {{*choice, choice->operand(taken ? 1 : 2)}});
    // `p + i` where p may be null leaves a bare `i`, which points nowhere.
    const bool isOffsetFromNull = objectAt(arm.value()) == 0 && !decidingChoice(arm, 0) &&
                                  (choice->operand(taken ? 1 : 2).is(0) ||
                                   !arm.has(trait::Lost | trait::HostLost | trait::Pending));
    if (isOffsetFromNull) continue;
    collect(arm.size() > MaxSimplifiedSize ? arm : assuming(arm, fact), both(condition, fact),
            targets, splits);
  }
}

} // namespace

std::vector<Target> targetsOf(Term address) {
  std::vector<Target> targets;
  const Term always = address.terms().constant(1);
  unsigned splits = 0;
  collect(address, always, targets, splits);
  // The program does not go through a null pointer, so a lone alternative is the one taken.
  if (targets.size() == 1) targets.front().condition = always;
  return targets;
}

} // namespace hetcheck
