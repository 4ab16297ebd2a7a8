#include "DataExcuses.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

constexpr std::size_t MaxElements = 8;
constexpr std::size_t MaxArrays = 6;
/// A narrower type has too few values for each work-item to have its own.
constexpr Int MinDistinctValues = Int(1) << 15;

/// The elements of one array, or the results of one computation on data, that a fault uses.
using Elements = std::vector<Term>;

std::vector<Elements> elementsIn(Term query) {
  std::vector<Elements> arrays;
  visit(query, [&](Term part) {
    if (!part.has(trait::Data)) return false;
    if (part.op() != Op::Apply || part.node().open || part.range().high <= 1) return true;
    const auto same = std::ranges::find(
        arrays, &part.declaration(), [](const Elements &each) { return &each[0].declaration(); });
    if (same == arrays.end() && arrays.size() < MaxArrays)
      arrays.push_back({part});
    else if (same != arrays.end() && same->size() < MaxElements)
      same->push_back(part);
    return true;
  });
  return arrays;
}

/// Whether the operands from `first` on are equal. Those after an element's position say when it
/// was read.
Term areSame(Term a, Term b, std::size_t first) {
  Term same = a.terms().constant(1);
  for (std::size_t index = first; index < a.operands().size(); ++index)
    same = both(same, eq(a.operand(index), b.operand(index)));
  return same;
}

/// The conjunction of `axiom` over the ordered pairs of different elements.
Term forPairs(const Elements &elements, const std::function<Term(Term, Term)> &axiom) {
  Term all = elements[0].terms().constant(1);
  for (const Term a : elements)
    for (const Term b : elements)
      if (a != b) all = both(all, axiom(a, b));
  return all;
}

Term asNumber(Term real) {
  return isUnknown(real, trait::RealSum) && real.operands().size() == 2
             ? asNumber(real.operand(0)) + asNumber(real.operand(1))
             : real;
}

/// The solver knows nothing of floating point. To weigh an excuse, the reals in comparisons are
/// taken for numbers that are not negative.
Term realsAreNumbers(Term query, const Elements &elements) {
  Term all = query.terms().constant(1);
  visit(query, [&](Term part) {
    if (!isUnknown(part, trait::RealLess | trait::RealEqual))
      return part.has(trait::Real) && part.has(trait::Data);
    if (part.node().open) return false;
    const Term left = asNumber(part.operand(0));
    const Term right = asNumber(part.operand(1));
    if (std::ranges::none_of(elements, [&](Term element) {
          return coefficientOf(left, element) != 0 || coefficientOf(right, element) != 0;
        }))
      return false;
    all = both(all, eq(part, isUnknown(part, trait::RealLess) ? lt(left, right) : eq(left, right)));
    return false;
  });
  return all;
}

/// A loop whose length comes from memory may be meant to stay within its row, so the counters of
/// such loops that place the fault keep to the first iterations.
///   for (int k = 0; k < length[row]; ++k)
///     out[row * 8 + k] = value;
Term loopsStayInRows(const Fault &fault) {
  Terms &terms = fault.bad.terms();
  Term areShort = terms.constant(1);
  std::vector<Term> counters = symbolsOf(fault.bad);
  std::erase_if(counters, [](Term symbol) { return !symbol.has(trait::Counter); });
  for (const Term test : conjuncts(fault.reached)) {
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

class DataExcuses {
public:
  DataExcuses(const Fault &fault, const Names &names, std::vector<Excuse> &excuses)
      : fault_(fault), names_(names), excuses_(excuses), query_(both(fault.reached, fault.bad)) {}

  void addFor(const Elements &elements) {
    const Term first = elements[0];
    const Term zero = first.terms().constant(0);
    if (fault_.holdsForAnyData &&
        std::ranges::any_of(elements, [&](Term each) { return contains(fault_.bad, each); }))
      return;
    Term areNotNegative = first.terms().constant(1);
    for (const Term element : elements) areNotNegative = both(areNotNegative, le(zero, element));
    //   if (d[i * n + k] + d[k * n + j] < d[i * n + j])
    //     d[i * n + j] = ...;              // never stores to row k, unless d[k * n + k] < 0
    add(elements, areNotNegative, "nonnegative({})", "no element of '{}' is negative");
    //   if (sums[i] < x && x <= sums[i + 1]) *found = i;
    if (isUnknown(first, trait::Data) && !isUnknown(first, trait::Derived))
      add(elements,
          forPairs(elements,
                   [](Term a, Term b) {
                     return either(
                         either(lt(b.operand(0), a.operand(0)), negation(areSame(a, b, 1))),
                         le(a, b));
                   }),
          "sorted({})", "'{}' is sorted");
    //   out[permutation[i]] = in[i];
    //   if (keys[i] == wanted) *found = i;
    if (first.range().high >= MinDistinctValues - 1)
      add(elements,
          forPairs(elements,
                   [](Term a, Term b) {
                     const bool isElement = isUnknown(a, trait::Rewritten);
                     return either(either(areSame(a, b, 0), both(a.terms().constant(isElement),
                                                                 negation(areSame(a, b, 1)))),
                                   ne(a, b));
                   }),
          "distinct({})", "the values of '{}' are distinct");
  }

  //   if (start[i] <= x && x < start[i] + length[i]) *found = i;
  void addRanges(const Elements &starts, const Elements &lengths) {
    if (!isUnknown(starts[0], trait::Data) || !isUnknown(lengths[0], trait::Data)) return;
    const Term holds = forPairs(starts, [&](Term a, Term b) {
      const auto length =
          std::ranges::find(lengths, a.operand(0), [](Term each) { return each.operand(0); });
      return length == lengths.end() ? a.terms().constant(1)
                                     : either(le(b.operand(0), a.operand(0)), le(a + *length, b));
    });
    if (holds.is(1) || fault_.holdsForAnyData) return;
    const std::string start = names_.arrayOf(starts[0]);
    const std::string length = names_.arrayOf(lengths[0]);
    const bool isNamed = !start.empty() && !length.empty();
    push({holds,
          isNamed ? fmt::format("consecutive({}, {})", start, length)
                  : "the ranges in the data do not overlap",
          isNamed});
  }

  void push(Condition condition) {
    condition.isLocal = true;
    if (!condition.holds.is(1)) excuses_.push_back({std::move(condition), {}, {}, true});
  }

private:
  void add(const Elements &elements, Term holds, std::string_view stated, std::string_view prose) {
    const Term reals = realsAreNumbers(query_, elements);
    const std::string array = names_.arrayOf(elements[0]);
    const bool isStatable = !array.empty() && reals.is(1);
    const std::string_view name = isUnknown(elements[0], trait::Data) && !array.empty()
                                      ? std::string_view(array)
                                      : std::string_view(elements[0].declaration().name);
    push({both(holds, reals), fmt::format(fmt::runtime(isStatable ? stated : prose), name),
          isStatable});
  }

  const Fault &fault_;
  const Names &names_;
  std::vector<Excuse> &excuses_;
  Term query_;
};

} // namespace

void addDataExcuses(const Fault &fault, const Names &names, std::vector<Excuse> &excuses) {
  const std::vector<Elements> arrays = elementsIn(both(fault.reached, fault.bad));
  DataExcuses data(fault, names, excuses);
  for (const Elements &elements : arrays) data.addFor(elements);
  for (const Elements &starts : arrays)
    for (const Elements &lengths : arrays)
      if (&starts != &lengths && arrays.size() <= 3) data.addRanges(starts, lengths);
  if (!fault.holdsForAnyData)
    data.push({loopsStayInRows(fault), "the lengths in the data fit their rows"});
}

} // namespace hetcheck
