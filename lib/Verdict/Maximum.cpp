#include "Maximum.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr unsigned MaxSteps = 160;
/// A wider range is that of a type, and says nothing about the program.
constexpr Int MaxTellingRange = Int(1) << 20;

/// Whether its unknowns are all symbols, and so the same throughout a launch.
bool isOfSizes(Term fact) {
  bool applies = false;
  visit(fact, [&](Term part) {
    return !(applies |= isUnknown(part, trait::Data | trait::Lost) && part.op() == Op::Apply);
  });
  return !applies;
}

/// Adding a multiple of something that is not negative can only raise a term, and may cancel a part
/// of it that varies.
class Search {
public:
  Search(Context &context, Term condition, bool prefersSizes)
      : context_(context), condition_(condition), prefersSizes_(prefersSizes) {}

  Term above(Term term, Term known) {
    if (!term.has(trait::Varying)) return term;
    if (++steps_ > MaxSteps) return {};
    const std::vector<Weighted> parts = weightsOf(term);
    // What reaches furthest goes first, since its facts are about the others too.
    const Weighted widest = *std::ranges::max_element(parts, {}, [](const Weighted &part) {
      const Interval range = (part.varying * part.weight).range();
      return std::pair(looksPositive(part.weight), range.high - range.low);
    });
    const bool rises = looksPositive(widest.weight);
    for (const auto &[rest, scale, fact] : eliminations(term, widest, known)) {
      const Term unused = keepConjuncts(known, [&](Term part) { return part != fact; });
      if (const Term bound = above(rest, unused))
        return floorDiv(bound, term.terms().constant(scale));
    }
    if (widest.varying.op() == Op::Ite) return aboveArms(term, widest.varying, known);
    const Term end = endOf(widest.varying, rises, known);
    return end ? above(term + widest.weight * (end - widest.varying), known) : Term();
  }

private:
  struct Elimination {
    /// At least `scale` times the term.
    Term rest;
    Int scale;
    Term fact;
  };

  /// The ways to cancel `part` by one fact, those that leave least first.
  std::vector<Elimination> eliminations(Term term, const Weighted &part, Term known) const {
    std::vector<Elimination> found;
    const std::size_t before = weightsOf(term).size();
    for (const Term fact : conjuncts(known)) {
      if ((fact.op() != Op::NonNegative && fact.op() != Op::IsZero) ||
          (fact.has(trait::Data | trait::Lost) && !isOfSizes(fact)))
        continue;
      for (const Weighted &own : weightsOf(fact.operand(0))) {
        if (own.varying != part.varying ||
            (fact.op() == Op::NonNegative &&
             looksPositive(own.weight) == looksPositive(part.weight)))
          continue;
        const Int lead = leadOf(own.weight).coefficient;
        for (const Int scale : {Int(1), lead < 0 ? -lead : lead}) {
          const Division ratio = divide(part.weight * scale, own.weight);
          if (!ratio.rest.is(0)) continue;
          const Term rest = term * scale - ratio.quotient * fact.operand(0);
          const bool isTested = prefersSizes_ && looksPositive(part.weight) &&
                                fact.has(trait::Input | trait::HostLost);
          if (weightsOf(rest).size() < before || isTested) found.push_back({rest, scale, fact});
          break;
        }
      }
    }
    // The kernel's own tests say more than the launch's sizes do.
    std::ranges::sort(found, {}, [&](const Elimination &each) {
      return std::tuple(prefersSizes_ && !each.fact.has(trait::Input | trait::HostLost),
                        weightsOf(each.rest).size(), each.fact.has(trait::Size), each.fact.size(),
                        each.fact.id());
    });
    return found;
  }

  Term aboveArms(Term term, Term choice, Term known) {
    Term bound;
    for (const bool isThen : {true, false}) {
      const Term test = isThen ? choice.operand(0) : negation(choice.operand(0));
      if (context_.solver().refutes(both(condition_, test))) continue;
      const Term arm =
          above(substitute(term, {{choice, choice.operand(isThen ? 1 : 2)}}), both(known, test));
      if (arm) bound = bound ? maximum(bound, arm) : arm;
    }
    return bound;
  }

  /// The largest or the smallest value of a monomial; null if there is no telling.
  Term endOf(Term varying, bool isHigh, Term known) {
    const auto outer = [&](Term term) {
      const Term bound = above(isHigh ? term : -term, known);
      return bound && !isHigh ? -bound : bound;
    };
    Terms &terms = varying.terms();
    const bool hasFixedDivisor = (varying.op() == Op::Div || varying.op() == Op::Mod) &&
                                 !varying.operand(1).has(trait::Varying);
    if (hasFixedDivisor && varying.op() == Op::Mod)
      return isHigh ? varying.operand(1) - 1 : terms.constant(0);
    if (hasFixedDivisor)
      if (const Term bound = outer(varying.operand(0))) {
        // (rows * width - 1) / width is rows - 1.
        const Division whole = divide(bound + 1, varying.operand(1));
        return whole.rest.is(0) ? whole.quotient - 1 : floorDiv(bound, varying.operand(1));
      }
    const Int end = isHigh ? varying.range().high : varying.range().low;
    return -MaxTellingRange < end && end < MaxTellingRange ? terms.constant(end) : Term();
  }

  Context &context_;
  Term condition_;
  bool prefersSizes_;
  unsigned steps_ = 0;
};

} // namespace

Term likelyMaximum(Context &context, Term term, Term condition, bool prefersSizes) {
  return Search(context, condition, prefersSizes).above(term, condition);
}

} // namespace hetcheck
