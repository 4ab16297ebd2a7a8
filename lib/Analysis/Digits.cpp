#include "Digits.h"

#include "hetcheck/Analysis/Weights.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr unsigned MaxSplits = 12;

struct Split {
  Term number, divisor;
};

/// The division with the largest divisor, which the others of its number are likely to divide.
std::optional<Split> nextSplit(const Coordinates &coordinates) {
  std::optional<Split> best;
  const auto rankOf = [](Term divisor) {
    const Summand lead = leadOf(divisor);
    return std::pair(lead.monomial ? factorsOf(lead.monomial).size() : 0, lead.coefficient);
  };
  for (const Term offset : coordinates.offsets)
    visit(offset, [&](Term part) {
      if ((part.op() == Op::Div || part.op() == Op::Mod) && !part.node().open) {
        const Split split{part.operand(0), part.operand(1)};
        if (split.number.op() == Op::Symbol && split.number.has(trait::Varying) &&
            split.number.range().low >= 0 && !split.divisor.has(trait::Varying) &&
            split.divisor.range().low > 0 &&
            (!best || rankOf(split.divisor) > rankOf(best->divisor)))
          best = split;
      }
      return part.has(trait::Varying);
    });
  return best;
}

/// How many times `divisor` makes a size that `guard` keeps `number` below; null if none does.
Term countOf(const Split &split, Term guard) {
  for (const Term test : conjuncts(guard)) {
    const Term end = test.op() == Op::NonNegative ? test.operand(0) + split.number + 1 : Term();
    if (!end || end.has(trait::Varying)) continue;
    if (const auto [count, rest] = divide(end, split.divisor); rest.is(0)) return count;
  }
  return {};
}

} // namespace

void splitIntoDigits(Context &context, Pair &pair, Coordinates &coordinates) {
  for (unsigned round = 0; round < MaxSplits; ++round) {
    const std::optional<Split> split = nextSplit(coordinates);
    if (!split) return;
    const auto [number, divisor] = *split;
    const std::array counts{countOf(*split, coordinates.guards[0]),
                            countOf(*split, coordinates.guards[1])};
    const auto digit = [&](Int highest) {
      return context.terms().symbol("digit", {0, highest}, number.traits());
    };
    const bool isBelow = counts[0] && counts[0].is(1) && counts[1] == counts[0];
    const Term high = isBelow ? context.terms().constant(0) : digit(number.range().high);
    const Term low = digit(std::min(number.range().high, divisor.range().high - 1));
    TermMap<Term> parts{{number, high * divisor + low}};
    parts.emplace(floorDiv(number, divisor), high);
    parts.emplace(floorMod(number, divisor), low);
    Substitution substitution(parts);
    for (const std::size_t side : {0, 1}) {
      Term &guard = coordinates.guards[side];
      coordinates.offsets[side] = substitution(coordinates.offsets[side]);
      coordinates.sizes[side] = substitution(coordinates.sizes[side]);
      if (counts[side]) {
        const Term bound = lt(number, counts[side] * divisor);
        guard = both(keepConjuncts(guard, [&](Term test) { return test != bound; }),
                     lt(high, counts[side]));
      }
      guard = both(substitution(guard), lt(low, divisor));
    }
    const bool isOwn = std::erase(coordinates.own, number) != 0 || pair.second(number) != number;
    const bool differs = std::erase(coordinates.differing, number) != 0;
    for (const Term each : {high, low}) {
      if (isOwn && !each.isConstant()) coordinates.own.push_back(each);
      if (differs) coordinates.differing.push_back(each);
    }
  }
}

} // namespace hetcheck
