#include "Doubts.h"

#include <algorithm>
#include <bit>

namespace hetcheck {
namespace {

/// Whether an equality of reals has 0 or 1 on one side, which data often holds. It seldom equals
/// any other number.
bool comparesWithFlag(Term equality) {
  return std::ranges::any_of(equality.operands(), [](Term side) {
    return side.is(0) || side.is(std::bit_cast<std::uint64_t>(1.0));
  });
}

/// Whether a test asks that a work-item's own element differs from something, whatever that is.
bool asksDataToDiffer(Term test) {
  if (test.op() != Op::Not || test.operand(0).op() != Op::IsZero) return false;
  return std::ranges::any_of(summandsOf(test.operand(0).operand(0)), [](const Summand &summand) {
    const Term element = summand.monomial;
    return element.op() == Op::Apply && element.has(trait::Data) && element.has(trait::Item) &&
           !element.has(trait::Lost | trait::Polled) && element.range().high > 1;
  });
}

/// Whether a test could encode which work-item owns what: `owner[i] == me`, `j < end[me]`.
bool mayAssignOwners(Term test) {
  if (!test.has(trait::Data | trait::Ticket)) return false;
  bool needsEqualReals = false;
  visit(test, [&](Term part) {
    if (part.op() != Op::Apply) return true;
    needsEqualReals |= part.declaration().name == "==" && !comparesWithFlag(part) &&
                       substitute(test, {{part, test.terms().constant(0)}}).is(0);
    return false;
  });
  if (needsEqualReals) return true;
  if (test.op() != Op::IsZero && test.op() != Op::NonNegative) return false;
  const Term subject = test.operand(0);
  const std::vector<Summand> summands = summandsOf(subject);
  const auto any = [&](auto predicate) {
    return std::ranges::any_of(summands, predicate, &Summand::monomial);
  };
  // `(a > b) == ascending` compares outcomes, which name nobody.
  const auto isNumber = [](Term part) { return part.has(trait::Data) && part.range().high > 1; };
  if (test.op() == Op::IsZero)
    return (summands.size() > 1 && any(isNumber)) || test.has(trait::Ticket);
  return any([](Term part) { return part.has(trait::Data) && part.has(trait::Item); }) &&
         any([](Term part) { return !part.has(trait::Data) && part.has(trait::Varying); });
}

/// Whether it uses a table that the host filled in a way that was lost. Unlike a lost scalar, that
/// is no free size: its entries were chosen to fit each other, as those of data may be.
///   const int chunk = plan.chunkOfBlock[blockIdx.x];
///   out[chunk * size + threadIdx.x] = value;
bool readsLostTable(Term test) {
  bool isFound = false;
  visit(test, [&](Term part) {
    if (!part.has(trait::HostLost) || !part.has(trait::Varying)) return false;
    isFound |= part.op() == Op::Apply && (part.declaration().traits & trait::HostLost) != 0;
    return !isFound;
  });
  return isFound;
}

} // namespace

Term without(Term condition, const std::function<bool(Term)> &isDoubtful) {
  if (condition.op() != Op::And && condition.op() != Op::Or)
    return !condition.isConstant() && isDoubtful(condition) ? condition.terms().constant(0)
                                                            : condition;
  Term result = condition.terms().constant(condition.op() == Op::And ? 1 : 0);
  for (const Term part : condition.operands())
    result = condition.op() == Op::And ? both(result, without(part, isDoubtful))
                                       : either(result, without(part, isDoubtful));
  return result;
}

bool comparesComputedReal(Term test) {
  if (!test.has(trait::Varying) || test.has(trait::Data)) return false;
  bool isFound = false;
  visit(test, [&](Term part) {
    if (part.op() != Op::Apply && part.op() != Op::Symbol) return part.has(trait::Real);
    isFound |= part.has(trait::Real) && (part.has(trait::Varying) || !part.has(trait::Parameter));
    return false;
  });
  return isFound;
}

bool isDoubtfulOnIds(Term test) { return comparesComputedReal(test) || mayAssignOwners(test); }

bool isDoubtfulGuard(Term test) {
  return (test.has(trait::Lost) && !asksDataToDiffer(test)) || readsLostTable(test) ||
         isDoubtfulOnIds(test);
}

bool isDoubtfulFault(Term test) {
  return test.has(trait::Lost | trait::Data | trait::Ticket) || readsLostTable(test) ||
         (test.has(trait::Real) && test.has(trait::Varying));
}

Term loopsFromDataAreShort(Term reached, Term fault) {
  Terms &terms = reached.terms();
  Term areShort = terms.constant(1);
  if (!reached.has(trait::Data) || !fault.has(trait::Counter)) return areShort;
  std::vector<Term> counters = symbolsOf(fault);
  std::erase_if(counters, [](Term symbol) { return !symbol.has(trait::Counter); });
  for (const Term test : conjuncts(reached)) {
    if (test.op() != Op::NonNegative || !test.has(trait::Data)) continue;
    for (const Summand &summand : summandsOf(test.operand(0)))
      for (const Term counter : counters)
        if (summand.coefficient < 0 && !summand.monomial.has(trait::Data) &&
            contains(summand.monomial, counter)) {
          // One stride may be a whole row. With two counters, the fault may lie between iterations.
          const bool isStrided = summand.coefficient < -1 || summand.monomial != counter;
          areShort = both(areShort, le(counter, terms.constant(!isStrided || counters.size() > 1)));
        }
  }
  return areShort;
}

Term noCountWraps(Term reached) {
  Term none = reached.terms().constant(1);
  visit(reached, [&](Term part) {
    const bool isWrap = part.op() == Op::Ite && part.range().low == 0 &&
                        part.range().high >= (Int(1) << 32) && part.operand(1).isConstant() &&
                        part.operand(2).isConstant();
    if (isWrap && part.has(trait::Data) && !part.has(trait::Item))
      none = both(none, negation(part));
    return part.has(trait::Data);
  });
  return none;
}

} // namespace hetcheck
