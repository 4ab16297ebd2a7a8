// Substitution and simplification under a fact.
#include "Rewrite.h"

#include "Conditions.h"

namespace hetcheck {
using namespace symbolic;

Term symbolic::rebuilt(Term term, std::span<const Term> operands) {
  if (std::ranges::equal(operands, term.operands())) return term;
  Terms &terms = term.terms();
  const Term a = operands[0];
  switch (term.op()) {
  case Op::Constant:
  case Op::Symbol: break;
  case Op::Sum: {
    Polynomial sum(terms, term.value());
    for (std::size_t i = 0; i < operands.size(); ++i) sum.add(operands[i], term.coefficients()[i]);
    return sum.build();
  }
  case Op::Product:
  case Op::Opaque:
    return std::accumulate(operands.begin() + 1, operands.end(), a, std::multiplies());
  case Op::Div: return floorDiv(a, operands[1]);
  case Op::Mod: return floorMod(a, operands[1]);
  case Op::Ite: return ite(a, operands[1], operands[2]);
  case Op::IsZero: return isZero(a);
  case Op::NonNegative: return nonNegative(a);
  case Op::Not: return negation(a);
  case Op::And: return symbolic::replaceConjuncts(term, operands);
  case Op::Or: return anyOf(terms, operands);
  case Op::BitAnd: return bitAnd(a, operands[1]);
  case Op::BitOr: return bitOr(a, operands[1]);
  case Op::BitXor: return bitXor(a, operands[1]);
  case Op::Pow2: return pow2(a);
  case Op::PopCount: return popCount(a);
  case Op::BitLength: return bitLength(a);
  case Op::TrailingZeros: return trailingZeros(a);
  case Op::Apply: return terms.apply(term.declaration(), operands);
  case Op::Iterate: return iterate(a, operands[1], operands[2], operands[3], operands[4]);
  case Op::Trips: return trips(a, operands[1]);
  }
  return term;
}

Term symbolic::rewrite(Term root, TermMap<Term> &done, const std::function<Term(Term)> &shortcut) {
  struct Frame {
    Term term;
    std::size_t base; ///< where its operands start in `results`
  };
  std::vector<Frame> frames;
  std::vector<Term> results;
  const auto enter = [&](Term term) {
    if (term.isConstant())
      results.push_back(term);
    else if (const auto found = done.find(term); found != done.end())
      results.push_back(found->second);
    else if (const Term result = shortcut(term))
      results.push_back(result);
    else
      frames.push_back({term, results.size()});
  };
  enter(plain(root));
  while (!frames.empty()) {
    const auto [term, base] = frames.back();
    const std::size_t next = results.size() - base;
    if (next == term.operands().size()) {
      const Term result = rebuilt(term, std::span(results).subspan(base));
      done.emplace(term, result);
      results.resize(base);
      results.push_back(result);
      frames.pop_back();
    } else if (term.op() == Op::Ite && next > 0 && results[base].is(next == 1 ? 0 : 1)) {
      results.push_back(term.operand(next)); // The arm that is not taken.
    } else {
      enter(term.operand(next));
    }
  }
  return results[0];
}

Substitution::Substitution(const TermMap<Term> &replacements) {
  for (const auto &[from, to] : replacements) add(from, to);
}

void Substitution::add(Term from, Term to) {
  keys_.push_back(from);
  done_[from] = plain(to);
  oldestKey_ = std::min(oldestKey_, from.id());
  everyKeyIsOpen_ &= from.node().open;
  everyKeyHasTraits_ &= from.traits() != 0;
  keyTraits_ |= from.traits();
}

Term Substitution::shortcut(Term term) {
  if (term.id() < oldestKey_ || term.op() == Op::Symbol ||
      (everyKeyHasTraits_ && !term.has(keyTraits_)) || (everyKeyIsOpen_ && !term.node().open))
    return term;
  if (!isBinder(term)) return {};
  const auto bound = boundBy(term);
  if (std::ranges::find_first_of(keys_, bound) == keys_.end()) return {};

  // The binder hides some of the keys from its body.
  Substitution inner;
  for (const Term key : keys_)
    if (std::ranges::find(bound, key) == bound.end()) inner.add(key, done_.at(key));
  std::vector<Term> operands(bound.begin(), bound.end());
  operands.push_back(inner(term.operand(bound.size())));
  for (const Term outside : term.operands().subspan(operands.size()))
    operands.push_back((*this)(outside));
  return done_[term] = rebuilt(term, operands);
}

Term Substitution::operator()(Term term) {
  return rewrite(term, done_, [this](Term part) { return shortcut(part); });
}

Term substitute(Term term, const TermMap<Term> &replacements) {
  return Substitution(replacements)(term);
}

Term assuming(Term term, Term fact) {
  fact = truth(fact);
  if (fact.isConstant()) return plain(term);
  Terms &terms = term.terms();
  TermMap<Term> done;
  for (const Term part : partsOf(fact, Op::And)) {
    if (!isComparison(part)) continue;
    const Bound bound = boundOf(part);
    if (!bound.excluded && bound.values.low == bound.values.high)
      done.emplace(bound.subject, terms.constant(bound.values.low));
  }
  return rewrite(term, done, [&](Term part) {
    if (!isCondition(part)) return Term();
    if (implies(fact, part)) return terms.constant(1);
    return implies(fact, opposite(part)) ? terms.constant(0) : Term();
  });
}

} // namespace hetcheck
