#include "Overrun.h"

#include "BlockSize.h"
#include "Preconditions.h"
#include "Samples.h"

#include <algorithm>

namespace hetcheck::axes {
namespace {

/// The first that the program accepts is given to all its free sizes. The ragged ones are multiples
/// of every vector's width, but of no usual block size.
constexpr std::array<Int, 7> UsualSizes{264, 4104, 72, 256, 4096, 64, 16};
/// The first at which the access is made at all.
constexpr std::array<Int, 4> SmallSizes{2, 8, 32, 256};
constexpr Int LargeSize = (Int(1) << 30) + 8;
constexpr Int LargeShift = 28;
constexpr Int SmallBlockSide = 16;
constexpr std::size_t MaxInputs = 12;

class Examination {
public:
  /// Sorts the conditions into those that bound the index, and those on the inputs alone.
  Examination(Context &context, const Overrun &overrun, const Pins &fixed)
      : context_(context), launch_(overrun.launch), fixed_(fixed) {
    Substitution apply(fixed);
    fault_ = apply(overrun.fault);
    bounds_ = premises_ = context.terms().constant(1);
    const Term guard = apply(launch_ ? both(launch_->facts, overrun.guard) : overrun.guard);
    for (const Term part : conjuncts(guard)) {
      Term &kind = part.has(trait::Varying) ? bounds_ : premises_;
      kind = both(kind, part);
    }
    isSure_ = !isUnsure(fault_) && !isUnsure(guard);
    const std::vector<Term> symbols = symbolsOf(both(fault_, bounds_));
    for (const Term part : conjuncts(apply(overrun.hostGuard))) addHostCondition(part, symbols);
    for (const Term symbol : symbolsOf(both(fault_, bounds_)))
      if (symbol.has(trait::Parameter)) inputs_.push_back(symbol);
    shifts_ = shiftsAreSmall(both(fault_, bounds_));
    accepted_ = both(both(premises_, shifts_), quotientsAreExact(fault_));
  }

  Evidence run() {
    if (inputs_.size() > MaxInputs || both(fault_, bounds_).is(0)) return {};
    const std::optional<Pins> usual = usualPins();
    if (!usual) return {};
    if (Evidence evidence = find(*usual); evidence.isFound()) {
      // Some value of a size that was not followed overruns nearly anything.
      if (fault_.has(trait::HostLost) &&
          (isUnsure(substitute(fault_, *usual)) || !persists(*usual)))
        return {};
      if (isSure_ && persists(*usual))
        evidence.confidence = Confidence::Certain;
      else
        evidence.assumption = isSure_ ? "the inputs and launch sizes allow it"
                              : both(fault_, bounds_).has(trait::Data)
                                  ? "the data allows it"
                                  : "values that were not followed allow it";
      return evidence;
    }
    return {};
  }

private:
  void addHostCondition(Term part, std::span<const Term> symbols) {
    const std::vector<Term> own = symbolsOf(part);
    const auto shares = [&](Traits traits) {
      return std::ranges::any_of(own, [&](Term symbol) {
        return symbol.has(traits) && std::ranges::find(symbols, symbol) != symbols.end();
      });
    };
    if (!part.is(0) && !shares(~Traits()) && isUnsure(part)) return;
    Term &kind = shares(trait::Counter) ? bounds_ : premises_;
    kind = both(kind, part);
    isSure_ &= !isUnsure(part);
  }

  /// The axis whose block size an input is.
  std::optional<unsigned> blockAxisOf(Term input) const {
    for (unsigned axis = 0; launch_ && axis < 3; ++axis)
      if (launch_->hasGroups && substitute(launch_->blockSize[axis], fixed_) == input) return axis;
    return std::nullopt;
  }

  bool isLaunchable(Substitution &apply) const {
    if (!launch_) return true;
    const auto isEmpty = [&](Term size) { return apply(size).range().high < 1; };
    return std::ranges::none_of(launch_->gridSize, isEmpty) &&
           std::ranges::none_of(launch_->blockSize, isEmpty) &&
           (inputs_.empty() || apply(launch_->groupSize()).range().low <= MaxGroupSize);
  }

  std::optional<Pins> usualPins() const {
    std::optional<std::array<Int, 3>> block;
    for (const Int size : UsualSizes) {
      Pins pins = fixed_;
      for (const Term input : inputs_) {
        const std::optional<unsigned> axis = blockAxisOf(input);
        if (axis && !block) block = plausibleBlockSize(*launch_, context_.program().objects);
        pin(pins, input, axis && block ? (*block)[*axis] : size);
      }
      Substitution apply(pins);
      if (!apply(accepted_).is(0) && isLaunchable(apply)) return pins;
    }
    return std::nullopt;
  }

  Evidence find(const Pins &pins) {
    const Term query = both(both(fault_, bounds_), premises_);
    Solution solution = context_.solver().solve(substitute(query, pins));
    Evidence evidence{solution.answer, std::move(solution.witness)};
    if (!evidence.isFound()) return evidence;
    addTo(evidence.witness, pins);
    std::vector<Term> symbols = symbolsOf(query);
    if (launch_) std::ranges::copy(launch_->idSymbols(), std::back_inserter(symbols));
    for (const Term symbol : symbols)
      if (!evidence.witness(symbol))
        evidence.witness.set(symbol, std::max<Int>(symbol.range().low, 0));
    return evidence;
  }

  Answer ask(Term condition, const Pins &pins) {
    return context_.solver().solve(substitute(condition, pins)).answer;
  }

  bool persistsWhenSmall(Pins pins, std::span<const Term> inputs) {
    for (const Int size : SmallSizes) {
      for (const Term input : inputs)
        pin(pins, input,
            input.range().high <= 1 || input.has(trait::Size) ? 0
            : blockAxisOf(input)                              ? SmallBlockSide
                                                              : size);
      if (ask(both(fault_, bounds_), pins) == Answer::Sat) return true;
      if (ask(bounds_, pins) != Answer::Unsat) return false;
    }
    return false;
  }

  /// Filters and nested grids have odd sizes.
  bool persistsWhenOdd(Pins pins, Term input) {
    if (blockAxisOf(input) || input.has(trait::Size)) return true;
    pin(pins, input, pins.at(input).value() | 1);
    return substitute(accepted_, pins).is(0) || ask(both(fault_, bounds_), pins) != Answer::Unsat;
  }

  bool persists(const Pins &usual) {
    if (inputs_.size() > 1 && !persistsWhenSmall(usual, inputs_)) return false;
    return std::ranges::all_of(inputs_, [&](Term input) {
      Pins pins = usual;
      pin(pins, input, blockAxisOf(input) ? MaxGroupSize : LargeSize);
      if (substitute(shifts_, pins).is(0)) pin(pins, input, LargeShift);
      return persistsWhenSmall(usual, std::array{input}) && persistsWhenOdd(usual, input) &&
             ask(both(fault_, bounds_), pins) == Answer::Sat;
    });
  }

  Context &context_;
  const Launch *launch_;
  const Pins &fixed_;
  Term fault_, bounds_, premises_;
  /// Unstated conditions on the inputs: those on shifts, and all of them with the premises.
  Term shifts_, accepted_;
  std::vector<Term> inputs_;
  bool isSure_ = true;
};

} // namespace

bool staysInside(Context &context, const Reach &reach, Term condition) {
  const std::array margins{reach.first, reach.limit - reach.first - reach.length};
  return std::ranges::all_of(margins, [&](Term margin) {
    return margin.range().low >= 0 || boundsOf(margin, condition).low >= 0 ||
           context.solver().refutes(both(condition, lt(margin, context.terms().constant(0))));
  });
}

Term leaves(const Reach &reach) {
  const Term zero = reach.first.terms().constant(0);
  return both(lt(zero, reach.length),
              either(lt(reach.first, zero), lt(reach.limit, reach.first + reach.length)));
}

Evidence examine(Context &context, const Overrun &overrun) {
  const Launch *launch = overrun.launch;
  const std::array terms{overrun.fault, overrun.guard, launch ? launch->facts : Term()};
  Evidence best;
  for (const Start &start : startsOf(*overrun.run, overrun.hostGuard, terms)) {
    Evidence evidence = Examination(context, overrun, start.pins).run();
    if (evidence.isFound() && (!best.isFound() || evidence.confidence == Confidence::Certain))
      best = std::move(evidence);
    if (best.confidence == Confidence::Certain) break;
  }
  if (best.confidence == Confidence::Certain && launch && launch->groupSize().has(trait::Size) &&
      overrun.fault.has(trait::Item)) {
    best.confidence = Confidence::Possible;
    best.assumption = "it is launched with this block size";
  }
  // What was not understood may have held the guard.
  if (best.confidence == Confidence::Certain && launch &&
      std::ranges::any_of(launch->gaps, &Gap::maySynchronise)) {
    best.confidence = Confidence::Possible;
    best.assumption = "code that was not followed allows it";
  }
  return best;
}

} // namespace hetcheck::axes
