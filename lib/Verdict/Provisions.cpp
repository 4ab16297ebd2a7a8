#include "Provisions.h"

#include "Maximum.h"
#include "Unknowns.h"

#include <algorithm>

namespace hetcheck {
namespace {

bool needs(Context &context, const Fault &fault, Term condition) {
  return context.solver().refutes(both(both(fault.reached, fault.bad), negation(condition)));
}

bool hasCappedGrid(const Launch *launch, Term hasOneRound) {
  return launch && launch->site && std::ranges::any_of(launch->gridSize, [&](Term count) {
           return count.op() == Op::Ite && contains(hasOneRound, count);
         });
}

/// A host that caps its grid means the loop to come round. The fault is sought in the second round,
/// where what the rounds add up has a closed form.
///   gather<<<min((n + 255) / 256, 4096), 256>>>(out, n);
///   for (int i = first; i < n; i += stride) { out += row * n + i;   *out = value; }
std::optional<Provision> pastCap(Context &context, const Fault &fault) {
  if (!fault.launch->site || !fault.bad.has(trait::Counter)) return std::nullopt;
  for (const auto &[counter, hasOneRound, hasAtMostTwo, isCapped] :
       stridedLoopsOf(context, fault)) {
    const Term twin = context.twinOf(counter);
    if (!isCapped || !needs(context, fault, either(counter, twin))) continue;
    return Provision{
        both(negation(hasOneRound), hasAtMostTwo),
        "this happens once the grid is at its cap, and the loop that strides by it comes round",
        {{counter, context.terms().constant(1)}, {twin, context.terms().constant(0)}}};
  }
  return std::nullopt;
}

/// A kernel that clamps its global id means some work-items to be spare.
///   const int i = min(blockIdx.x * blockDim.x + threadIdx.x, n - 1);
///   y[i] += x[i];
std::optional<Provision> pastClamp(Context &context, const Fault &fault) {
  std::vector<Term> areSpare;
  visit(fault.bad, [&](Term part) {
    if (part.op() != Op::Ite) return part.op() != Op::Apply && part.has(trait::Item);
    const Term test = part.operand(0);
    for (const bool isThen : {true, false})
      if (const Term bound = part.operand(isThen ? 1 : 2), id = part.operand(isThen ? 2 : 1);
          isOfParameters(bound) && id.has(trait::Item) && id.has(trait::Group) &&
          !id.has(trait::Data | trait::Lost) &&
          both(isThen ? test : negation(test), lt(id, bound)).is(0))
        areSpare.push_back(lt(bound, id));
    return false;
  });
  Term isAnySpare = context.terms().constant(0);
  for (const Term isSpare : areSpare) isAnySpare = either(isAnySpare, isSpare);
  if (areSpare.empty() || !needs(context, fault, isAnySpare)) return std::nullopt;
  return Provision{isAnySpare,
                   "the index is clamped, so all that are past its end share one element"};
}

} // namespace

std::vector<Term> remaindersOf(const Launch *launch) {
  std::vector<Term> remainders;
  for (unsigned axis = 0; launch && axis < 3; ++axis)
    visit(launch->gridSize[axis], [&](Term part) {
      // A grid that the runtime rounds up says nothing of what the program means.
      if (launch->globalSize[axis] && part == launch->gridSize[axis]) return false;
      if ((part.op() != Op::Div && part.op() != Op::Mod) || !isOfParameters(part.operand(0)))
        return part.has(trait::Parameter);
      // The size is not so small that it wraps around.
      Term size = part.operand(0) + (part.op() == Op::Div ? 1 : 0);
      Pins usual;
      for (const Term input : symbolsOf(size)) usual[input] = part.terms().constant(MaxGroupSize);
      for (const auto &[coefficient, monomial] : summandsOf(size))
        if (monomial.op() == Op::Ite && monomial.operand(1).isConstant() &&
            monomial.operand(2).isConstant())
          size = size + (substitute(monomial, usual) - monomial) * coefficient;
      const Term divisor = part.operand(1);
      const bool roundsUp = divisor.isConstant()
                                ? divisor.value() > 1 && size.value() % divisor.value() == 0
                                : size.value() == 0;
      if (roundsUp && looksPositive(size) && !size.has(trait::HostLost))
        remainders.push_back(truth(floorMod(size, divisor)));
      return !roundsUp;
    });
  return remainders;
}

std::vector<StridedLoop> stridedLoopsOf(Context &context, const Fault &fault) {
  Substitution firstItem;
  for (const Term symbol : symbolsOf(both(fault.reached, fault.bad)))
    if (symbol.has(trait::Varying))
      firstItem.add(symbol, context.terms().constant(symbol.has(trait::Counter)));
  std::vector<StridedLoop> loops;
  for (const Term test : conjuncts(fault.alive)) {
    if (test.op() != Op::NonNegative || !test.has(trait::Item) || !test.has(trait::Counter) ||
        test.has(trait::Data | trait::Lost))
      continue;
    std::vector<Term> counters = symbolsOf(test);
    std::erase_if(counters, [](Term symbol) { return !symbol.has(trait::Counter); });
    const Term holds = negation(firstItem(test));
    if (counters.size() == 1 && contains(fault.bad, counters[0]) && isOfParameters(holds) &&
        context.solver().refutes(both(both(fault.alive, holds), truth(counters[0]))))
      loops.push_back({counters[0], holds,
                       negation(firstItem(substitute(test, {{counters[0], counters[0] + 1}}))),
                       hasCappedGrid(fault.launch, holds)});
  }
  return loops;
}

std::optional<Provision> provisionBehind(Context &context, const Fault &fault) {
  if (!fault.launch || !fault.overlap) return std::nullopt;
  const std::optional<Provision> meant = pastCap(context, fault);
  return meant ? meant : pastClamp(context, fault);
}

} // namespace hetcheck
