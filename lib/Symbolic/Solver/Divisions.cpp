#include "Divisions.h"

#include "Conditions.h"

namespace hetcheck::symbolic {
namespace {

using Kind = SplitKey::Kind;

bool isProduct(Term term) { return term.op() == Op::Product; }

/// The cases of a positive, a zero and a negative divisor.
std::vector<Case> casesOf(Term division) {
  const Term a = division.operand(0);
  const Term b = division.operand(1);
  const Term zero = a.terms().constant(0);
  const Term quotient = division.op() == Op::Div ? division : floorDiv(a, b);
  const Term remainder = division.op() == Op::Mod ? division : floorMod(a, b);
  const Term adds = eq(a, b * quotient + remainder);
  if (b.range().low > 0) return {{{adds, le(zero, remainder), lt(remainder, b)}}};
  return {{{adds, le(zero, remainder), lt(remainder, b)}},
          {{eq(b, zero), eq(quotient, zero), eq(remainder, zero)}},
          {{adds, le(remainder, zero), lt(b, remainder)}}};
}

} // namespace

std::optional<Split> Divisions::splitOnSignOfSymbol(const Branch &branch, Term divisor) {
  if (summandCount(divisor) != 1 || divisor.value() != 0) return std::nullopt;
  for (const Term symbol : factorsOf(firstSummand(divisor).monomial)) {
    const SplitKey key{Kind::Division, symbol};
    const Interval range = symbol.range();
    if (symbol.op() != Op::Symbol || range.low > 0 || range.high <= 1 || branch.hasMade(key))
      continue;
    Term &positive = positive_[symbol];
    if (!positive)
      positive = symbol.terms().symbol(symbol.declaration().name, {1, range.high}, symbol.traits());
    const Term zero = symbol.terms().constant(0);
    return Split{
        {{.atom = symbol, .replacement = positive}, {{eq(symbol, zero)}}, {{lt(symbol, zero)}}},
        {key}};
  }
  return std::nullopt;
}

std::optional<Split> Divisions::define(const Branch &branch, const Model &model) {
  Split unconditional{{Case{}}};
  for (const Term column : model.columns()) {
    if (!isSymbolicDivision(column)) continue;
    const Term divisor = column.operand(1);
    const SplitKey key{Kind::Division, column.operand(0), divisor};
    if (branch.hasMade(key) || std::ranges::count(unconditional.keys, key) != 0) continue;
    if (divisor.range().low <= 0) {
      if (std::optional<Split> split = splitOnSignOfSymbol(branch, divisor)) return split;
      if (!model.isTrueTo(column)) return Split{casesOf(column), {key}};
      continue;
    }
    std::ranges::copy(casesOf(column)[0].conditions,
                      std::back_inserter(unconditional.cases[0].conditions));
    unconditional.keys.push_back(key);
  }
  return unconditional.keys.empty() ? std::nullopt : std::optional(unconditional);
}

std::optional<Split> dropASmallQuotient(const Branch &branch, const Model &model) {
  for (const Term quotient : model.columns()) {
    if (quotient.op() != Op::Div || !isSymbolicDivision(quotient)) continue;
    const Term a = quotient.operand(0);
    const Term b = quotient.operand(1);
    const SplitKey key{Kind::Lemma, quotient};
    if (branch.hasMade(key) || !branch.states(lt(a, b))) continue;
    const Term zero = a.terms().constant(0);
    return Split{{{.conditions = {le(zero, a), lt(a, b)}, .atom = quotient, .replacement = zero},
                  {{le(b, a)}},
                  {{lt(a, zero)}}},
                 {key}};
  }
  return std::nullopt;
}

std::optional<Split> multiplyAnEquation(const Branch &branch, const Model &model) {
  for (const Term division : model.columns()) {
    if (!isSymbolicDivision(division) || division.operand(1).range().low <= 0) continue;
    const Term dividend = division.operand(0);
    if (dividend.op() != Op::Div && dividend.op() != Op::Mod) continue;
    for (const Term column : model.columns()) {
      const Term factor = isProduct(column) ? cofactor(column, dividend) : Term();
      const SplitKey key{Kind::Product, column, division.operand(1), -1};
      if (!factor || branch.hasMade(key)) continue;
      const Term divisor = division.operand(1);
      const Term whole = divisor * floorDiv(dividend, divisor) + floorMod(dividend, divisor);
      if (const Term lemma = eq(column, whole * factor); !model.satisfies(lemma))
        return Split{{{.lemmas = {lemma}}}, {key}};
    }
  }
  return std::nullopt;
}

} // namespace hetcheck::symbolic
