#include "Choices.h"

#include "Excuses.h"
#include "Provisions.h"
#include "Unknowns.h"

#include <algorithm>
#include <bit>

namespace hetcheck {
namespace {

/// No size is tried below this: an empty or tiny problem is no ordinary input.
constexpr Int Smallest = 4;
constexpr Int Largest = Int(1) << 22;
constexpr Int LargestBlockInput = 4096;
/// Makes a size a multiple of nothing.
constexpr Int Ragged = 3;

/// No divisor is 0, and no shift overflows an `int`.
Term isDefined(Term query) {
  constexpr Int MaxShift = 28;
  Term defined = query.terms().constant(1);
  visit(query, [&](Term part) {
    const bool divides = part.op() == Op::Div || part.op() == Op::Mod;
    if (divides || part.op() == Op::Pow2)
      if (const Term last = part.operands().back(); !last.has(trait::Varying) && !last.node().open)
        defined = both(defined, divides ? truth(last) : le(last, query.terms().constant(MaxShift)));
    return !part.isConstant();
  });
  return defined;
}

Term isLaunchable(const Launch &launch) {
  Terms &terms = launch.facts.terms();
  Term launchable = terms.constant(1);
  if (!launch.groupSize().isConstant() && !launch.isRegion)
    launchable = le(launch.groupSize(),
                    terms.constant(launch.blockLimit != 0 ? launch.blockLimit : MaxGroupSize));
  // An axis that the host works out and the kernel asks about is meant to be wide.
  for (unsigned axis = 0; axis < 3; ++axis)
    if (const Term side = launch.blockSize[axis]; !side.isConstant() && side.has(trait::HostLost) &&
                                                  !mayBeOneWide(side, launch.readsLocalId[axis]))
      launchable = both(launchable, lt(terms.constant(1), side));
  for (const Axes &sizes : {launch.blockSize, launch.gridSize})
    for (const Term size : sizes) launchable = both(launchable, lt(terms.constant(0), size));
  return launchable;
}

} // namespace

Choices::Choices(Context &context, const Fault &fault, Term query)
    : solver_(context.solver()), fault_(fault), sizes_(sizesOf(fault, both(query, fault.alive))),
      remainders_(remaindersOf(fault.launch)), accepted_(isDefined(query)),
      limits_(both(fault.alive, accepted_)) {
  if (!fault.launch) return;
  accepted_ = both(accepted_, isLaunchable(*fault.launch));
  limits_ = both(limits_, accepted_);
  for (const Term side : fault.launch->blockSize)
    for (const Term input : sizesPlacing(fault, side))
      if (std::ranges::count(blockInputs_, input) == 0 && contains(limits_, input)) {
        std::erase(sizes_, input);
        blockInputs_.push_back(input);
      }
  if (!blockInputs_.empty()) block_ = context.plausibleBlockOf(*fault.launch);
}

bool Choices::tryPin(Pins &pins, Term &limits, Term size, Int value) const {
  if (value < size.range().low || value > size.range().high) return false;
  const Term constant = size.terms().constant(value);
  // An element such as `lengths[n]` stands in `limits` with the value that `n` was given.
  const Term current = substitute(size, pins);
  const Term rest = current.isConstant() ? limits : substitute(limits, {{current, constant}});
  if (rest.is(0)) return false;
  pins[size] = constant;
  limits = rest;
  return true;
}

// A size that no such value suits is left to the solver: the program's tests then determine it.
void Choices::pinNear(Pins &pins, Term &limits, Term size, Int wanted) const {
  if (pins.contains(size)) return;
  const Int extra = std::ranges::count(fault_.raggedSizes, size) != 0 ? Ragged : 0;
  const auto tryRound = [&](Int value) {
    return tryPin(pins, limits, size, value + (value % 2 == 0 ? extra : 0)) ||
           (extra != 0 && tryPin(pins, limits, size, value));
  };
  if (tryRound(wanted)) return;
  const auto round = Int(std::bit_floor(static_cast<std::uint64_t>(std::max<Int>(wanted, 1))));
  for (Int value = round; value >= Smallest; value /= 2)
    if (tryRound(value)) return;
  for (Int value = 2 * round; value <= Largest; value *= 2)
    if (tryRound(value)) return;
  // But the solver may not choose what was lost.
  //   if (features % 4 != 0) for (...; i < rows * features; ...) out[i] = 0;
  for (const Int rest : {1, 2})
    if (size.has(trait::HostLost) && tryPin(pins, limits, size, round + rest)) return;
  for (const Int flag : {1, 0})
    if (size.has(trait::Lost) || size.range().high < Smallest)
      if (tryPin(pins, limits, size, flag)) return;
  // Nor may it choose among the few values that a test leaves, since it could take 0.
  //   cudaMalloc(&image, width * height * depth);
  //   if (depth <= 1) smoothFlat<<<grid, block>>>(image);
  if (const Int most = boundsOf(size, limits).high;
      most > 0 && most < Smallest && tryPin(pins, limits, size, most))
    return;
  // Nor may it choose a size that the tests leave open, since it would take one that has the fault.
  //   assert((columns - 2) % 64 == 0);
  const Term zero = size.terms().constant(0);
  const Term near = both(le(zero + round, size), le(size, zero + 2 * round + MaxGroupSize));
  if (const Solution found = size.op() == Op::Symbol
                                 ? solver_.solve(both(relatedPart(limits, size), near))
                                 : Solution();
      found.answer == Answer::Sat)
    tryPin(pins, limits, size, found.witness(size).value_or(round));
}

void Choices::pinBlock(Pins &pins, Term &limits) const {
  for (unsigned axis = 0; !blockInputs_.empty() && axis < 3; ++axis)
    for (const Term input : blockInputs_) {
      const Term side = substitute(fault_.launch->blockSize[axis], pins);
      if (!contains(side, input)) continue;
      Int value = LargestBlockInput;
      while (value > 1 &&
             substitute(side, {{input, input.terms().constant(value)}}).range().low > block_[axis])
        value /= 2;
      pinNear(pins, limits, input, side == input || value > 1 ? value : LargestBlockInput);
    }
}

// The roundest sizes that do, since a multiple of anything smaller may still be meant.
void Choices::leaveRemainders(Pins &pins) const {
  for (const Term remainder : remainders_)
    for (Int extra = MaxGroupSize; extra > 0 && substitute(remainder, pins).is(0); extra /= 2) {
      Pins moved = pins;
      for (auto &[size, value] : moved)
        if (value.value() > extra && value.value() + extra <= size.range().high &&
            std::ranges::count(sizes_, size) != 0 && contains(remainder, size))
          value = value + extra;
      if (!substitute(both(remainder, limits_), moved).is(0)) pins = std::move(moved);
    }
}

std::optional<Pins> Choices::complete(Pins given, Int level) const {
  Term limits = substitute(limits_, given);
  if (limits.is(0)) return std::nullopt;
  pinBlock(given, limits);
  for (const Term size : sizes_) pinNear(given, limits, size, level);
  // What a loop works out for a side of the block would have to be tiny.
  //   while (columns / 2 >= longest) columns /= 2;
  //   dim3 block(columns, limit / columns);
  if (std::ranges::any_of(blockInputs_, [&](Term input) {
        return input.op() == Op::Iterate && !substitute(input, given).isConstant();
      }))
    return std::nullopt;
  leaveRemainders(given);
  return given;
}

std::optional<Pins> Choices::with(Term size, Int wanted, Int level) const {
  Pins pins;
  Term limits = limits_;
  pinBlock(pins, limits);
  pinNear(pins, limits, size, wanted);
  return complete(std::move(pins), level);
}

} // namespace hetcheck
