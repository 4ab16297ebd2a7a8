#include "Lemmas.h"
#include "Rewrite.h"

namespace hetcheck::symbolic {
namespace {

constexpr Int MaxUnfoldedSteps = 70;
constexpr std::uint32_t MaxUnfoldedSize = 1500;

/// The parts of an Iterate.
struct Recurrence {
  explicit Recurrence(Term loop)
      : self(loop.operand(0)), step(loop.operand(1)), next(loop.operand(2)),
        initial(loop.operand(3)), count(loop.operand(4)) {}
  Term self, step, next, initial, count;
};

/// How deeply binders nest in `term`, counting only those that could refer to one around it.
int heightOf(Term term) {
  int height = 0;
  visit(term, [&](Term part) {
    if (!part.node().open) return false;
    if (isBinder(part)) height = std::max(height, 1 + heightOf(part.operand(boundBy(part).size())));
    return true;
  });
  return height;
}

} // namespace

// A binder's symbols are named by its height, so those inside it cannot capture them.
Term Recurrences::renamed(Term loop) {
  const std::span<const Term> bound = boundBy(loop);
  std::vector<Term> operands;
  for (const Term operand : loop.operands()) operands.push_back(canonical(operand));
  Term &body = operands[bound.size()];
  const int height = heightOf(body);
  Substitution renaming;
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Interval range = bound[i].range();
    Term &name = boundNames_[{height, Int(bound.size() - i), range.low, range.high}];
    if (!name) name = loop.terms().symbol(bound[i].declaration().name, range, 0);
    renaming.add(bound[i], name);
    operands[i] = name;
  }
  body = renaming(body);
  return rebuilt(loop, operands);
}

Term Recurrences::canonical(Term term) {
  return rewrite(term, canonical_, [this](Term part) {
    if (!isBinder(part)) return part.op() == Op::Symbol ? part : Term();
    return canonical_.set(part, renamed(part));
  });
}

Term Recurrences::after(Term loop, Term value, Term step) {
  const Recurrence parts(loop);
  return canonical(substitute(parts.next, {{parts.self, value}, {parts.step, step}}));
}

Term Recurrences::continuesAt(Term trips, Term step) {
  return canonical(truth(substitute(trips.operand(1), {{trips.operand(0), step}})));
}

Term Recurrences::unfolded(Term loop, Int count) {
  if (count > MaxUnfoldedSteps) return {};
  Term value = Recurrence(loop).initial;
  for (Int j = 0; j < count && value.size() <= MaxUnfoldedSize; ++j)
    value = after(loop, value, loop.terms().constant(j));
  return value.size() <= MaxUnfoldedSize ? value : Term();
}

Recurrences::Trend Recurrences::trendOf(Term loop) {
  const Recurrence parts(loop);
  const Interval range = loop.range();
  const std::array<Int, 4> key{parts.self.id(), parts.next.id(), range.low, range.high};
  if (const auto [known, isNew] = trends_.try_emplace(key); !isNew) return known->second;

  Terms &terms = loop.terms();
  const Term zero = terms.constant(0);
  const Term step = terms.symbol("step", {0, Unbounded}, 0);
  for (const bool isRestricted : {false, true}) {
    if (isRestricted && (range.low >= 0 || range.high < 0)) break;
    const Term value = terms.symbol("value", {isRestricted ? 0 : range.low, range.high}, 0);
    const Term next = after(loop, value, step);
    if (refutes_(lt(next, value))) return trends_[key] = {1, isRestricted};
    if (refutes_(either(lt(value, next), isRestricted ? lt(next, zero) : zero)))
      return trends_[key] = {-1, isRestricted};
  }
  return {};
}

Term Recurrences::isPast(Term loop, Term value) {
  const Trend trend = trendOf(loop);
  const Term zero = loop.terms().constant(0);
  const Term moved = le(zero, (loop - value) * trend.direction);
  if (!trend.needsNonNegativeStart) return moved;
  return implication(le(zero, Recurrence(loop).initial), both(moved, le(zero, loop)));
}

std::vector<Term> Recurrences::lemmas(Term loop) {
  const Term zero = loop.terms().constant(0);
  if (loop.op() == Op::Trips)
    return {implication(lt(zero, loop), continuesAt(loop, zero)),
            implication(lt(zero, loop), continuesAt(loop, loop - 1))};
  const Recurrence parts(loop);
  return {isPast(loop, parts.initial), implication(le(parts.count, zero), eq(loop, parts.initial)),
          implication(lt(zero, parts.count), isPast(loop, after(loop, parts.initial, zero)))};
}

std::vector<Term> Recurrences::lemmas(Term first, Term second) {
  std::vector<Term> found;
  for (const auto &[earlier, later] : {std::pair(first, second), std::pair(second, first)}) {
    if (earlier.op() == Op::Trips) {
      if (earlier.operand(0) == later.operand(0))
        found.push_back(implication(lt(earlier, later), continuesAt(later, earlier)));
      continue;
    }
    const Recurrence a(earlier);
    const Recurrence b(later);
    if (a.self != b.self || a.step != b.step || a.next != b.next) break;
    const Term sameRun = both(eq(a.initial, b.initial), le(first.terms().constant(0), a.count));
    const Term next = after(earlier, earlier, a.count);
    found.push_back(implication(both(sameRun, lt(a.count, b.count)), isPast(later, next)));
    found.push_back(implication(both(sameRun, eq(a.count + 1, b.count)), eq(later, next)));
  }
  return found;
}

} // namespace hetcheck::symbolic
