// Iterate and Trips.
#include "Conditions.h"
#include "hetcheck/Symbolic/Valuation.h"

namespace hetcheck {
using namespace symbolic;
namespace {

constexpr Int MaxUnfolded = 8;
/// A loop unfolds further for as long as its values are constants.
constexpr Int MaxUnfoldedConstants = 256;
/// No range is sought for a recurrence of more nodes than this.
constexpr std::uint32_t MaxAnalysedSize = 2000;

/// The copy of `symbol` that binders use. As no client holds it, no substitution can capture it.
Term boundCopy(Term symbol) {
  if (symbol.node().open) return plain(symbol);
  Terms::Storage &storage = symbol.terms().storage();
  Term &copy = storage.boundCopies[symbol];
  if (!copy) {
    const Declaration &declared = storage.declare(symbol.declaration().name, symbol.range(), 0);
    Node *node = storage.allocate({.op = Op::Symbol, .declaration = &declared});
    node->open = true;
    copy = Term(node);
  }
  return copy;
}

Term binderNode(Op op, std::span<const Term> operands, Interval range) {
  Terms &terms = operands[0].terms();
  if (range.low == range.high) return terms.constant(range.low);
  const auto [node, isNew] = terms.storage().intern({op, operands});
  if (isNew) {
    node->range = range;
    node->open = !looseSymbolsOf(Term(node)).empty();
  }
  return Term(node);
}

/// A range that holds `start` and that `next` never leaves. Bounds that give way move to the next
/// of a few likely values, so this ends within a few rounds.
Interval invariantRange(Term self, Term next, Interval start) {
  const Interval limit = hull(self.range(), start);
  if (next.size() > MaxAnalysedSize) return limit;
  Terms &terms = self.terms();
  const std::array<Int, 4> key{self.id(), next.id(), start.low, start.high};
  auto &known = terms.storage().loopRanges;
  if (const auto found = known.find(key); found != known.end()) return found->second;

  Interval range = start;
  while (!isWithin(limit, range)) {
    const Term sample = terms.symbol(self.declaration().name, range, 0);
    const Interval after = meet(substitute(next, {{self, sample}}).range(), limit);
    if (isWithin(after, range)) break;
    if (after.low < range.low)
      range.low = after.low >= -1 ? std::max(limit.low, std::min<Int>(after.low, 1)) : limit.low;
    if (after.high > range.high)
      range.high = after.high <= 1 ? std::min<Int>(limit.high, 1) : limit.high;
  }
  return known[key] = range;
}

Term unfolded(Term self, Term step, Term next, Term value, Int count) {
  if (count > MaxUnfoldedConstants) return {};
  Terms &terms = self.terms();
  const auto [known, isNew] = terms.storage().unfoldings.try_emplace(
      {self.id(), step.id(), next.id(), value.id(), std::uint32_t(count)});
  if (!isNew) return known->second;
  const bool hasStep = contains(next, step);
  for (Int j = 0; j < count; ++j) {
    if (count > MaxUnfolded && !value.isConstant()) return {};
    const Term before =
        std::exchange(value, substitute(next, {{self, value}, {step, terms.constant(j)}}));
    if (value == before && !hasStep) break;
  }
  return known->second = plain(value);
}

/// The one value of `step` that fails `condition`; null unless that is `step != value`.
Term excludedStep(Term step, Term condition) {
  if (condition.op() != Op::Not || opposite(condition).op() != Op::IsZero) return {};
  const auto line = linearIn(opposite(condition).operand(0), step);
  return line && (line->slope.is(1) || line->slope.is(-1)) ? -line->slope * line->rest : Term();
}

Term closedTrips(Term step, Term condition) {
  const Term zero = step.terms().constant(0);
  if (condition.op() == Op::And) {
    Term least;
    std::vector<Term> invariant;
    std::vector<Term> bounds;
    std::vector<Term> stops;
    for (const Term part : condition.operands()) {
      if (!contains(part, step)) {
        invariant.push_back(part);
      } else if (const Term stop = excludedStep(step, part)) {
        stops.push_back(stop);
      } else {
        const Term count = part.op() == Op::NonNegative ? closedTrips(step, part) : Term();
        if (!count) return {};
        bounds.push_back(part);
        least = least ? minimum(least, count) : count;
      }
    }
    if (!least) return {};
    // A test for inequality need never fail while another part ends the loop.
    //   for (int i = 0; i < n; ++i) { work(i);   if (i == n - 1) break;   prepare(i + 1); }
    for (const Term stop : stops) {
      const Term isReached = stops.size() == 1
                                 ? substitute(allOf(step.terms(), bounds), {{step, stop}})
                                 : lt(stop, least);
      least = ite(both(le(zero, stop), isReached), stop, least);
    }
    return ite(allOf(step.terms(), invariant), least, zero);
  }
  if (condition.op() != Op::NonNegative && condition.op() != Op::Not) return {};
  const bool untilEqual = condition.op() == Op::Not;
  const auto line = linearIn((untilEqual ? opposite(condition) : condition).operand(0), step);
  if (!line || !line->slope.isConstant() || line->slope.is(0)) return {};
  if (untilEqual) return maximum(floorDiv(line->rest, -line->slope), zero);
  if (line->slope.value() > 0) return {};
  return maximum(floorDiv(line->rest, -line->slope) + 1, zero);
}

} // namespace

Term iterate(Term self, Term step, Term next, Term initial, Term count) {
  const Term zero = self.terms().constant(0);
  if (next == self || count.range().high <= 0) return plain(initial);
  if (!contains(next, self))
    return ite(le(count, zero), initial, substitute(next, {{step, count - 1}}));
  if (const Term stride = next - self; !contains(stride, self) && !contains(stride, step))
    return initial + stride * maximum(count, zero);
  if (count.isConstant())
    if (const Term value = unfolded(self, step, next, initial, count.value())) return value;

  const Term ownSelf = boundCopy(self);
  const Term ownStep = boundCopy(step);
  if (ownSelf != self || ownStep != step)
    next = substitute(next, {{self, ownSelf}, {step, ownStep}});
  return binderNode(Op::Iterate, std::array{ownSelf, ownStep, next, initial, count},
                    invariantRange(ownSelf, next, initial.range()));
}

Term trips(Term step, Term condition) {
  Terms &terms = step.terms();
  condition = truth(condition);
  if (const Term count = closedTrips(step, condition)) return count;
  const Term atStart = substitute(condition, {{step, terms.constant(0)}});
  if (atStart.is(0)) return atStart;

  const Term ownStep = boundCopy(step);
  if (ownStep != step) condition = substitute(condition, {{step, ownStep}});
  const Term count = binderNode(Op::Trips, std::array{ownStep, condition},
                                {atStart.is(1) ? 1 : 0, plus(step.range(), {1, 1}).high});
  if (atStart.is(1) && symbolsOf(count).empty())
    if (const auto value = Valuation()(count)) return terms.constant(*value);
  return count;
}

} // namespace hetcheck
