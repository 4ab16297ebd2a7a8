#include "Overrun.h"

#include "hetcheck/Verdict/Judge.h"

#include <algorithm>

namespace hetcheck::axes {
namespace {

/// How many numbers in a term the host has lost.
std::size_t countLost(Term term) {
  std::set<std::uint32_t> lost;
  visit(term, [&](Term part) {
    if (!isUnknown(part, trait::HostLost)) return part.has(trait::HostLost);
    if (part.range().high > 1) lost.insert(part.id());
    return false;
  });
  return lost.size();
}

/// Samples can stand for a width and a height that were lost, but not for all that relates more,
/// as the inputs that the two were made from.
///   shape.back() = width;   out = empty(shape);
///   fill<<<grid, block>>>(out.data_ptr(), in.numel() / in.size(-1), out.size(-1));
bool hasLostRelation(Term term) { return countLost(term) + term.has(trait::Input) > 2; }

//   for (int left = count; left > 1; left /= block) stride *= block;
bool hasAccumulated(Term term) {
  bool isFound = false;
  visit(term, [&](Term part) {
    isFound |= isUnknown(part, trait::Accumulated);
    return !isFound && part.has(trait::HostLost);
  });
  return isFound;
}

/// Whether the host has tested data, or a lost value, for this round of a loop alone, which may
/// then never pass.
///   for (int k = 0; k < n; ++k)
///     if (startsPair[k]) cudaMemcpy(to + k, from + k, 2 * sizeof *to, kind);
bool dataChoosesRound(const Overrun &overrun) {
  const std::vector<Term> usual = overrun.otherRounds && !overrun.launch
                                      ? conjuncts(overrun.otherRounds)
                                      : conjuncts(overrun.hostGuard);
  const std::vector<Term> symbols = symbolsOf(overrun.fault);
  return std::ranges::any_of(conjuncts(overrun.hostGuard), [&](Term test) {
    if (std::ranges::count(usual, test) == 0) return test.has(trait::Data | trait::HostLost);
    return test.has(trait::Data) && std::ranges::any_of(symbols, [&](Term symbol) {
             return symbol.has(trait::Counter) && contains(test, symbol);
           });
  });
}

/// The sizes that are usual may lead the same access into another object, where it fits.
///   float *table = levels > 3 ? shared : own;   ...   table[levels - 1]
/// So may slots of a table that are meant to differ.
///   cudaMalloc(&buffers[input], large);   cudaMalloc(&buffers[output], small);
std::optional<Doubt> doubtAboutTarget(const Overrun &overrun) {
  if (overrun.isTarget.has(trait::HostLost)) return Doubt::Lost;
  std::vector<Term> inputs = symbolsOf(overrun.isTarget);
  std::erase_if(inputs, [](Term symbol) {
    return !symbol.has(trait::Parameter) || symbol.range().high <= 1;
  });
  if (inputs.size() > 1 || (inputs.size() == 1 && contains(overrun.fault, inputs.front())))
    return Doubt::Inputs;
  return std::nullopt;
}

/// An input that an array's size does not depend on may choose among a few components, or count
/// them. Less than these values would hide a missing halo.
///   xyz[3 * i + axis] += step;
///   float point[3];   for (int k = 0; k < rank; ++k) point[k] = 0;
TermMap<Int> leastValuesIn(const Reach &reach, Term guard) {
  TermMap<Int> values;
  for (const auto &[term, least] : {std::pair(reach.first, 1), {reach.length, 2}, {guard, 2}})
    for (const Term symbol : symbolsOf(term))
      if (symbol.has(trait::Input) && !contains(reach.limit, symbol)) values.emplace(symbol, least);
  return values;
}

} // namespace

bool staysInside(CheckContext &context, const Reach &reach, Term condition) {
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

Ruling examine(CheckContext &context, const Overrun &overrun) {
  const Launch *launch = overrun.launch;
  const Term made = launch ? both(launch->facts, overrun.guard) : overrun.guard;
  const Term host = relatedPart(overrun.hostGuard, both(made, overrun.fault));
  const Term reached = both(made, host);
  if (both(reached, overrun.fault).is(0) || context.solver().refutes(overrun.hostGuard)) return {};
  Fault fault{.run = overrun.run,
              .launch = launch,
              .reached = reached,
              .bad = overrun.fault,
              .alive = reached,
              .isObligation = false};
  if (overrun.reach) fault.leastValues = leastValuesIn(*overrun.reach, overrun.guard);
  // A size that ends the loop before this round leaves the code alive.
  //   for (int step = 1; step < blockDim.x; step *= 2) sum += tile[t + step];
  // So does one that a step for larger blocks is there to leave out.
  //   if (blockDim.x >= 1024 && t < 512) sums[t] += sums[t + 512];
  if (launch) {
    Term runs = overrun.otherRounds ? either(overrun.guard, overrun.otherRounds) : overrun.guard;
    runs = keepConjuncts(runs, [](Term test) { return test.traits() != trait::Size; });
    fault.alive = both(both(launch->facts, runs),
                       relatedPart(context.anyRoundOf(*launch), both(made, overrun.fault)));
  }
  // Only the work-items at an edge overrun, and a test of data may be there to keep those out.
  const Term own = both(made, overrun.fault);
  if (own.has(trait::Lost | trait::Real | trait::Ticket)) fault.doubt = Doubt::Lost;
  // A test on the host that did not parse may be one that never passes with these sizes.
  if (overrun.hostGuard.has(trait::Lost)) fault.doubt = Doubt::Lost;
  // So may the end of a loop on the host whose counter makes the index.
  //   for (int level = 0; level < pyramid.depth(); ++level) blur<<<grid, block>>>(level);
  for (const Term symbol : symbolsOf(overrun.fault))
    if (symbol.has(trait::Counter) && contains(overrun.hostGuard, symbol) &&
        keepConjuncts(overrun.hostGuard, [&](Term test) {
          return contains(test, symbol);
        }).has(trait::HostLost | trait::Real))
      fault.doubt = Doubt::Lost;
  if (hasLostRelation(own) || hasAccumulated(overrun.fault)) fault.doubt = Doubt::Lost;
  if (overrun.isTarget) fault.doubt = doubtAboutTarget(overrun).value_or(fault.doubt);
  if (own.has(trait::Data) || dataChoosesRound(overrun)) fault.doubt = Doubt::Data;
  // What was not understood may have held the guard.
  if (launch && std::ranges::any_of(launch->gaps, &Gap::maySynchronise))
    fault.doubt = Doubt::Unfollowed;
  Ruling ruling = judge(context, fault);
  // Some value of a size that was not followed overruns nearly anything.
  return ruling.isCertain() || !overrun.fault.has(trait::HostLost) ? std::move(ruling) : Ruling();
}

} // namespace hetcheck::axes
