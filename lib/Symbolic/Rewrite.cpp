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

Term Rewritten::set(Term from, Term to) {
  if (used_ * 2 >= slots_.size())
    for (const Slot &old :
         std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(32, used_ * 8))))
      if (old.from) slots_[indexOf(Term(old.from))] = old;
  Slot &slot = slots_[indexOf(from)];
  used_ += slot.from == nullptr;
  slot = {&from.node(), &to.node()};
  return to;
}

Substitution::Substitution(const TermMap<Term> &replacements) {
  for (const auto &[from, to] : replacements) add(from, to);
}

void Substitution::add(Term from, Term to) {
  keys_.push_back(from);
  done_.set(from, to);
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
    if (std::ranges::find(bound, key) == bound.end()) inner.add(key, done_.find(key));
  std::vector<Term> operands(bound.begin(), bound.end());
  operands.push_back(inner(term.operand(bound.size())));
  for (const Term outside : term.operands().subspan(operands.size()))
    operands.push_back((*this)(outside));
  return done_.set(term, rebuilt(term, operands));
}

Term Substitution::operator()(Term term) {
  return rewrite(term, done_, [this](Term part) { return shortcut(part); });
}

Term substitute(Term term, const TermMap<Term> &replacements) {
  return Substitution(replacements)(term);
}

namespace {

Term simplifiedBy(Term term, Term fact) {
  Terms &terms = term.terms();
  Rewritten done;
  for (const Term part : partsOf(fact, Op::And)) {
    if (!isComparison(part)) continue;
    const Bound bound = boundOf(part);
    if (!bound.excluded && bound.values.low == bound.values.high && !done.find(bound.subject))
      done.set(bound.subject, terms.constant(bound.values.low));
  }
  return rewrite(term, done, [&](Term part) {
    if (!isCondition(part)) return Term();
    if (implies(fact, part)) return terms.constant(1);
    return implies(fact, opposite(part)) ? terms.constant(0) : Term();
  });
}

} // namespace

Term assuming(Term term, Term fact) {
  fact = truth(fact);
  if (fact.isConstant() || term.isConstant()) return plain(term);
  return remembered(Builder::Assuming, term, fact, [&] { return simplifiedBy(term, fact); });
}

} // namespace hetcheck
