// Sums and products in normal form.
#include "Polynomial.h"

namespace hetcheck {
using namespace symbolic;
namespace {

// Past these, a term becomes Opaque. Otherwise a running total over an unrolled loop would take
// quadratic space, and repeated squaring exponential space.
constexpr std::size_t MaxSummands = 128;
constexpr std::size_t MaxDegree = 8;

Term opaque(Term a, Term b) {
  if (isOlder(b, a)) std::swap(a, b);
  return makeNode(Op::Opaque, {a, b}, times(a.range(), b.range()));
}

Interval rangeOfProduct(std::span<const Term> factors) {
  Interval range{1, 1};
  for (std::size_t i = 0; i < factors.size(); ++i) {
    Interval factor = factors[i].range();
    if (i + 1 < factors.size() && factors[i] == factors[i + 1]) {
      factor = meet(times(factor, factor), {0, Unbounded});
      ++i;
    }
    range = times(range, factor);
  }
  return range;
}

/// The monomial of `factors`, which are in order.
Term productOf(Terms &terms, std::span<const Term> factors) {
  if (factors.size() < 2) return factors.empty() ? terms.constant(1) : factors[0];
  const auto [node, isNew] = terms.storage().intern({Op::Product, factors});
  if (isNew) node->range = rangeOfProduct(factors);
  return Term(node);
}

std::span<const Term> factorsIn(const Term &monomial) {
  return monomial.op() == Op::Product ? monomial.operands() : std::span(&monomial, 1);
}

Term multiplyMonomials(Term a, Term b) {
  if (degreeOf(a) + degreeOf(b) > MaxDegree) return opaque(a, b);
  std::array<Term, MaxDegree> factors;
  auto end = std::ranges::merge(factorsIn(a), factorsIn(b), factors.begin(), isOlder).out;
  end = std::unique(factors.begin(), end,
                    [](Term x, Term y) { return x == y && isWithin(x.range(), {0, 1}); });
  return productOf(a.terms(), {factors.begin(), end});
}

Int largestNumberIn(Term term) {
  Int largest = magnitude(term.value());
  forEachSummand(term, [&](Int k, Term) { largest = std::max(largest, magnitude(k)); });
  return largest;
}

} // namespace

Polynomial &Polynomial::add(Term term, Int scale) {
  if (scale == 0) return *this;
  if (scale != 1 && scale != -1 && !isSafe(times(largestNumberIn(term), scale)))
    return add(opaque(terms_->constant(scale), term));
  value_ += term.value() * scale;
  forEachSummand(term, [&](Int k, Term monomial) { summands_.push_back({k * scale, monomial}); });
  return *this;
}

Polynomial &Polynomial::addProduct(Term a, Term b) {
  if (a.isConstant()) return add(b, a.value());
  if (b.isConstant()) return add(a, b.value());
  if (symbolic::summandCount(a) * symbolic::summandCount(b) > MaxSummands / 2 ||
      !isSafe(times(largestNumberIn(a), largestNumberIn(b))))
    return add(opaque(a, b));
  add(b, a.value());
  forEachSummand(a, [&](Int k, Term left) {
    add(left, k * b.value());
    forEachSummand(b, [&](Int l, Term right) { add(multiplyMonomials(left, right), k * l); });
  });
  return *this;
}

void Polynomial::collect() {
  if (!std::ranges::is_sorted(summands_, isOlder, &Summand::monomial))
    std::ranges::sort(summands_, isOlder, &Summand::monomial);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < summands_.size();) {
    Summand total = summands_[i++];
    while (i < summands_.size() && summands_[i].monomial == total.monomial)
      total.coefficient += summands_[i++].coefficient;
    if (total.coefficient != 0) summands_[kept++] = total;
  }
  summands_.truncate(kept);
}

bool Polynomial::wrapLargeNumbers() {
  if (!isSafe(value_)) {
    add(terms_->constant(std::exchange(value_, 0)));
    return true;
  }
  for (Summand &summand : summands_) {
    if (isSafe(summand.coefficient)) continue;
    add(opaque(terms_->constant(std::exchange(summand.coefficient, 0)), summand.monomial));
    return true;
  }
  return false;
}

Interval Polynomial::range() {
  collect();
  Interval total = exactly(value_);
  for (const auto &[k, monomial] : summands_) total = plus(total, times(monomial.range(), k));
  return total;
}

std::size_t Polynomial::summandCount() {
  collect();
  return summands_.size();
}

Int Polynomial::coefficientOf(Term monomial) const {
  const auto found = std::ranges::find(summands_, monomial, &Summand::monomial);
  return found == summands_.end() ? 0 : found->coefficient;
}

/// Adds `scale` times a - d * (a / d) - a % d, which is 0, if that makes the sum simpler.
/// `division` gives a and d, and `other` is the half of the division that it is not.
bool Polynomial::tryIdentity(Term division, Term other, Int scale, bool dropsBoth) {
  const bool isRemainder = division.op() == Op::Mod;
  const Int step = times(scale, division.operand(1).value());
  if (!isSmall(step)) return false;
  Polynomial changed = *this;
  changed.add(division.operand(0), scale)
      .add(isRemainder ? other : division, -step)
      .add(isRemainder ? division : other, -scale);
  changed.collect();
  // With `dropsBoth`, two summands give way to those of the dividend, however many it has.
  const std::size_t allowed = dropsBoth ? symbolic::summandCount(division.operand(0)) - 1 : 0;
  if (changed.summands_.size() >= summands_.size() + allowed) return false;
  *this = std::move(changed);
  return true;
}

/// Uses a = d * (a / d) + a % d, for a constant d, where two of the three parts are present.
bool Polynomial::rejoinDivision() {
  const bool hasQuotient =
      std::ranges::any_of(summands_, [](const Summand &s) { return s.monomial.op() == Op::Div; });
  for (const auto [k, atom] : summands_) {
    if ((atom.op() != Op::Mod && atom.op() != Op::Div) || !atom.operand(1).isConstant()) continue;
    const Term a = atom.operand(0);
    const Term d = atom.operand(1);
    if (atom.op() == Op::Div && !divides(d.value(), k)) continue;
    const Int scale = atom.op() == Op::Div ? k / d.value() : k;
    const Summand lead = firstSummand(a);
    const bool hasDividend = coefficientOf(lead.monomial) == times(-scale, lead.coefficient);
    if (atom.op() == Op::Div) {
      if (hasDividend && tryIdentity(atom, floorMod(a, d), scale, false)) return true;
      continue;
    }
    if (!hasDividend && !hasQuotient) continue;
    if (!atom.node().partner) atom.node().partner = &floorDiv(a, d).node();
    const Term quotient(atom.node().partner);
    const bool dropsBoth = symbolic::summandCount(quotient) == 1 &&
                           coefficientOf(firstSummand(quotient).monomial) == times(k, d.value());
    if ((hasDividend || dropsBoth) && tryIdentity(atom, quotient, scale, dropsBoth)) return true;
  }
  return false;
}

Term Polynomial::build() {
  collect();
  for (int round = 0; round < 8 && summands_.size() > 1 && rejoinDivision();) ++round;
  while (wrapLargeNumbers()) collect();
  if (summands_.empty()) return terms_->constant(value_);
  if (summands_.size() == 1 && value_ == 0 && summands_[0].coefficient == 1)
    return summands_[0].monomial;

  llvm::SmallVector<Term, 16> operands;
  llvm::SmallVector<Int, 16> coefficients;
  for (const auto &[k, monomial] : summands_) {
    operands.push_back(monomial);
    coefficients.push_back(k);
  }
  const auto [node, isNew] = terms_->storage().intern({Op::Sum, operands, coefficients, value_});
  if (isNew) node->range = range();
  return operands.size() > MaxSummands ? opaque(Term(node), terms_->constant(1)) : Term(node);
}

Int symbolic::coefficientIn(Term term, Term monomial) {
  Int found = 0;
  forEachSummand(term, [&](Int k, Term other) { found = other == monomial ? k : found; });
  return found;
}

Int symbolic::contentOf(Term term) {
  Int content = 0;
  forEachSummand(term, [&](Int k, Term) { content = gcd(content, k); });
  return content;
}

Term symbolic::dividedSummands(Term term, Int divisor, Int value) {
  if (divisor == 1 && value == term.value()) return plain(term);
  Polynomial result(term.terms(), value);
  forEachSummand(term, [&](Int k, Term monomial) { result.add(monomial, quotientOf(k, divisor)); });
  return result.build();
}

Term symbolic::cofactor(Term monomial, Term divisor) {
  if (!std::ranges::includes(factorsIn(monomial), factorsIn(divisor), isOlder)) return {};
  std::array<Term, MaxDegree> rest;
  const auto end =
      std::ranges::set_difference(factorsIn(monomial), factorsIn(divisor), rest.begin(), isOlder);
  return productOf(monomial.terms(), {rest.begin(), end.out});
}

Term operator+(Term a, Term b) {
  if (b.isConstant()) return a + b.value();
  return remembered(Builder::Sum, a, b, [&] { return Polynomial(a).add(b).build(); });
}

Term operator-(Term a, Term b) {
  if (b.isConstant()) return a - b.value();
  return remembered(Builder::Difference, a, b, [&] { return Polynomial(a).add(b, -1).build(); });
}

Term operator*(Term a, Term b) {
  if (b.isConstant()) return a * b.value();
  if (a.isConstant()) return b * a.value();
  return remembered(Builder::Product, a, b,
                    [&] { return Polynomial(a.terms()).addProduct(a, b).build(); });
}

Term operator-(Term a) { return a * -1; }

Term operator+(Term a, Int b) {
  if (b == 0) return plain(a);
  if (!isSafe(b)) return a + a.terms().constant(b);
  if (a.isConstant()) return a.terms().constant(a.value() + b);
  return remembered(Builder::Offset, a, b, [&] { return Polynomial(a.terms(), b).add(a).build(); });
}

Term operator-(Term a, Int b) { return isSafe(b) ? a + -b : a - a.terms().constant(b); }

Term operator*(Term a, Int b) {
  if (b == 1) return plain(a);
  if (!isSafe(b)) return a * a.terms().constant(b);
  if (a.isConstant() && isSafe(times(a.value(), b))) return a.terms().constant(a.value() * b);
  return remembered(Builder::Multiple, a, b,
                    [&] { return Polynomial(a.terms()).add(a, b).build(); });
}

std::vector<Summand> summandsOf(Term term) {
  std::vector<Summand> summands;
  forEachSummand(term, [&](Int k, Term monomial) { summands.push_back({k, monomial}); });
  return summands;
}

std::vector<Term> factorsOf(Term monomial) {
  const auto factors = factorsIn(monomial);
  return {factors.begin(), factors.end()};
}

std::optional<Linear> linearIn(Term term, Term atom) {
  Polynomial slope(term.terms());
  Polynomial rest(term.terms(), term.value());
  forEachSummand(term, [&](Int k, Term monomial) {
    if (const Term factor = cofactor(monomial, atom))
      slope.add(factor, k);
    else
      rest.add(monomial, k);
  });
  const Linear parts{slope.build(), rest.build()};
  if (contains(parts.slope, atom) || contains(parts.rest, atom)) return std::nullopt;
  return parts;
}

} // namespace hetcheck
