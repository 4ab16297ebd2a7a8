#include "Lemmas.h"
#include "Polynomial.h"

namespace hetcheck::symbolic {
namespace {

constexpr int MaxDepth = 12;
constexpr std::uint32_t MaxSize = 500;
constexpr Int LargestLikelySize = 1 << 16;

/// Whether `term` is always 0 or a power of two, given that `given`, if not null, is.
bool isPower(Term term, Term given = {}, int depth = 0) {
  if (term == given) return true;
  if (depth == MaxDepth || term.size() > MaxSize) return false;
  const auto follows = [&](Term part) { return isPower(part, given, depth + 1); };
  switch (term.op()) {
  case Op::Constant: return term.value() >= 0 && onesIn(term.value()) <= 1;
  case Op::Pow2: return true;
  case Op::Sum:
    return term.value() == 0 && term.operands().size() == 1 && term.coefficients()[0] > 0 &&
           onesIn(term.coefficients()[0]) == 1 && follows(term.operand(0));
  case Op::Product:
  case Op::Div: return std::ranges::all_of(term.operands(), follows);
  case Op::Ite: {
    // C's division of a signed number is a choice on its sign.
    const Term zero = term.terms().constant(0);
    for (const Term part : term.operand(0).operands())
      if (term.operand(0) == le(zero, part) && follows(part)) return follows(term.operand(1));
    return follows(term.operand(1)) && follows(term.operand(2));
  }
  case Op::Iterate:
    return follows(term.operand(3)) && isPower(term.operand(2), term.operand(0), depth + 1);
  default: return false;
  }
}

/// a & mask, as the sum of a field for each run of ones.
Term maskedByRuns(Term a, Int mask) {
  Terms &terms = a.terms();
  if (mask < 0) return a - maskedByRuns(a, ~mask);
  Polynomial fields(terms);
  while (mask != 0) {
    const Int first = mask & -mask;
    const Int past = (mask + first) & -(mask + first);
    fields.add(floorMod(floorDiv(a, terms.constant(first)), terms.constant(past / first)), first);
    mask &= ~(past - first);
  }
  return fields.build();
}

/// Lemmas of `result` = a & b that come from what b is.
void addMaskLemmas(Term result, Term a, Term b, std::vector<Term> &lemmas) {
  Terms &terms = a.terms();
  const Term zero = terms.constant(0);
  if (b.isConstant()) {
    if (isSafe(b.value() * 4)) lemmas.push_back(eq(result, maskedByRuns(a, b.value())));
    return;
  }
  lemmas.push_back(implication(le(zero, b), both(le(zero, result), le(result, b))));
  const auto add = [&](Term power, Term ifZero, Term otherwise) {
    lemmas.push_back(implication(le(power, zero), eq(result, ifZero)));
    lemmas.push_back(implication(lt(zero, power), eq(result, otherwise)));
  };
  if (isPower(b))
    add(b, zero, b * floorMod(floorDiv(a, b), terms.constant(2)));
  else if (isPower(b + 1))
    add(b + 1, a, floorMod(a, b + 1));
  else if (isPower(-b))
    add(-b, zero, a - floorMod(a, -b));
  else if (const Term bit = -b - 1; isPower(bit))
    add(bit, a, a - bit * floorMod(floorDiv(a, bit), terms.constant(2)));
}

Term equivalence(Term a, Term b) { return both(implication(a, b), implication(b, a)); }

/// Of a BitOr or a BitXor.
std::vector<Term> joinLemmas(Term atom) {
  Terms &terms = atom.terms();
  const Term zero = terms.constant(0);
  const Term a = atom.operand(0);
  const Term b = atom.operand(1);
  std::vector<Term> lemmas;
  for (const auto &[narrow, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (atom.op() == Op::BitXor) lemmas.push_back(equivalence(eq(atom, other), eq(narrow, zero)));
    if (narrow.range().low < 0 || narrow.range().high >= std::min(other.range().high, Int(1) << 64))
      continue;
    const Term past = terms.constant(Int(1) << lengthInBits(narrow.range().high));
    lemmas.push_back(eq(floorDiv(atom, past), floorDiv(other, past)));
  }
  const Term areNatural = both(le(zero, a), le(zero, b));
  for (Int limit = LargestLikelySize; limit > 1; limit /= 2) {
    const Term past = terms.constant(limit);
    lemmas.push_back(implication(both(areNatural, both(lt(a, past), lt(b, past))), lt(atom, past)));
  }
  lemmas.push_back(eq(atom, a + b - bitAnd(a, b) * (atom.op() == Op::BitXor ? 2 : 1)));
  return lemmas;
}

} // namespace

std::vector<Term> bitLemmas(Term atom) {
  const Term zero = atom.terms().constant(0);
  const Term a = atom.operands().front();
  const Term b = atom.operands().back();
  std::vector<Term> lemmas;
  switch (atom.op()) {
  case Op::BitAnd:
    addMaskLemmas(atom, a, b, lemmas);
    addMaskLemmas(atom, b, a, lemmas);
    return lemmas;
  case Op::BitOr:
  case Op::BitXor: return joinLemmas(atom);
  case Op::PopCount:
  case Op::BitLength:
    return {implication(le(zero, a), both(le(atom, a), equivalence(eq(a, zero), eq(atom, zero))))};
  case Op::TrailingZeros:
    return {implication(eq(a, zero), eq(atom, zero + 64)), implication(lt(zero, a), lt(atom, a))};
  default: return {};
  }
}

std::vector<Term> bitLemmas(Term first, Term second) {
  std::vector<Term> lemmas;
  if (first.op() == Op::Pow2) {
    const Term zero = first.terms().constant(0);
    for (const auto &[a, b] : {std::pair(first, second), std::pair(second, first)}) {
      const Term inRange = both(le(zero, a.operand(0)), le(b.operand(0), zero + 64));
      lemmas.push_back(implication(both(inRange, lt(a.operand(0), b.operand(0))), le(a * 2, b)));
      lemmas.push_back(
          implication(both(inRange, eq(a.operand(0) + 1, b.operand(0))), eq(a * 2, b)));
    }
  }
  if (first.op() != Op::BitXor) return lemmas;
  // Any two of a, b and a ^ b fix the third.
  for (const std::size_t i : {0, 1})
    for (const std::size_t j : {i, 1 - i}) {
      const Term shared = eq(first.operand(i), second.operand(j));
      if (!shared.is(1) && i != j) continue;
      const Term a = first.operand(1 - i);
      const Term b = second.operand(1 - j);
      lemmas.push_back(implication(shared, equivalence(eq(a, b), eq(first, second))));
      lemmas.push_back(implication(shared, equivalence(eq(a, second), eq(first, b))));
    }
  return lemmas;
}

} // namespace hetcheck::symbolic
