#include "RandomTerms.h"

#include <algorithm>
#include <array>
#include <bit>

namespace hetcheck {
namespace {

constexpr Int Wide = Int(1) << 31;
/// Larger values are not built on, so that the tables cannot overflow.
constexpr Int Largest = Int(1) << 40;
constexpr Int FunctionPoints = 40;

Int divide(Int a, Int b) { return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }
Int modulo(Int a, Int b) { return b == 0 ? 0 : a - b * divide(a, b); }
Int functionAt(Int a) { return a >= 0 && a < FunctionPoints ? a * 7 % 5 : 0; }

Tabulated zip(Term term, const Tabulated &a, const Tabulated &b, Int (*operation)(Int, Int)) {
  Tabulated result{term, a.values};
  std::ranges::transform(a.values, b.values, result.values.begin(), operation);
  return result;
}

Tabulated remainder(const Tabulated &a, const Tabulated &b) {
  return zip(floorMod(a.term, b.term), a, b, modulo);
}

Tabulated larger(const Tabulated &a, const Tabulated &b) {
  return zip(maximum(a.term, b.term), a, b, [](Int x, Int y) { return std::max(x, y); });
}

} // namespace

RandomTerms::RandomTerms(Terms &terms, unsigned seed)
    : terms_(terms), random_(seed), function_(terms.function("f", {0, 4}, FunctionTrait)),
      domain_(terms.constant(1)), kinds_(std::array{4, 6, 9, 12, 16}[seed % 5]) {
  const std::array widths{2 + below(7), 2 + below(4), 2 + below(3), 1 + below(3)};
  const int points = widths[0] * widths[1] * widths[2] * widths[3];
  int stride = 1;
  for (const int width : widths) {
    const Int low = std::array{0, 0, 0, 1, 1, -2, -5, 29}[below(8)];
    const Int high = low + width - 1;
    const Interval range{below(3) == 0 ? -Wide : low, below(2) == 0 ? Wide : high};
    Tabulated &symbol = symbols_.emplace_back();
    symbol.term = terms.symbol({char('a' + symbols_.size() - 1)}, range, below(2) * SizeTrait);
    for (int point = 0; point < points; ++point)
      symbol.values.push_back(low + point / stride % width);
    stride *= width;
    domain_ = both(
        domain_, both(le(terms.constant(low), symbol.term), le(symbol.term, terms.constant(high))));
  }
}

Valuation RandomTerms::valuationAt(std::size_t point) const {
  Valuation valuation;
  for (const Tabulated &symbol : symbols_) valuation.set(symbol.term, symbol.values[point]);
  for (Int a = 0; a < FunctionPoints; ++a) valuation.set(function_, {a}, functionAt(a));
  valuation.setElsewhere(function_, 0);
  return valuation;
}

std::optional<std::size_t> RandomTerms::pointOf(const Valuation &valuation) const {
  std::vector<std::optional<Int>> given;
  given.reserve(symbols_.size());
  for (const Tabulated &symbol : symbols_) given.push_back(valuation(symbol.term));
  for (std::size_t point = 0; point < pointCount(); ++point)
    if (std::ranges::equal(given, symbols_, [&](std::optional<Int> value, const Tabulated &symbol) {
          return !value || value == symbol.values[point];
        }))
      return point;
  return std::nullopt;
}

Tabulated RandomTerms::constant(Int value) {
  return {terms_.constant(value), std::vector<Int>(pointCount(), value)};
}

Tabulated RandomTerms::leaf() {
  if (below(3) != 0) return symbols_[below(int(symbols_.size()))];
  constexpr std::array<Int, 16> Constants{0, 1, 1,  2,  2,  3,  4,    5,
                                          6, 8, 31, 32, -1, -4, 0x55, Int(1) << 32};
  return constant(Constants[below(Constants.size())]);
}

Tabulated RandomTerms::bitOperation(const Tabulated &a, const Tabulated &b) {
  const Tabulated natural = larger(a, constant(0));
  switch (below(9)) {
  case 0:
  case 1: return zip(bitAnd(a.term, b.term), a, b, [](Int x, Int y) { return x & y; });
  case 2: return zip(bitOr(a.term, b.term), a, b, [](Int x, Int y) { return x | y; });
  case 3:
  case 4: return zip(bitXor(a.term, b.term), a, b, [](Int x, Int y) { return x ^ y; });
  case 5: {
    const Tabulated shift = remainder(a, constant(6));
    return zip(pow2(shift.term), shift, b, [](Int x, Int) { return Int(1) << int(x); });
  }
  case 6:
    return zip(popCount(natural.term), natural, b,
               [](Int x, Int) { return Int(std::popcount(std::uint64_t(x))); });
  case 7:
    return zip(bitLength(natural.term), natural, b,
               [](Int x, Int) { return Int(std::bit_width(std::uint64_t(x))); });
  default:
    return zip(trailingZeros(natural.term), natural, b,
               [](Int x, Int) { return Int(std::countr_zero(std::uint64_t(x))); });
  }
}

Tabulated RandomTerms::iteration(const Tabulated &initial, const Tabulated &other) {
  const Term self = terms_.symbol("s", {-(Int(1) << 80), Int(1) << 80}, 0);
  const Term step = terms_.symbol("j", {0, Wide}, 0);
  const Tabulated count = symbols_[below(int(symbols_.size()))];
  const int kind = below(5);
  const std::array next{self * 2, floorDiv(self, terms_.constant(2)), self + step,
                        self + maximum(other.term - step, terms_.constant(0)), other.term - self};
  Tabulated result{iterate(self, step, next[kind], initial.term, count.term), initial.values};
  for (std::size_t point = 0; point < pointCount(); ++point) {
    Int &x = result.values[point];
    const Int y = other.values[point];
    for (Int j = 0; j < count.values[point]; ++j)
      x = std::array{x * 2, divide(x, 2), x + j, x + std::max<Int>(y - j, 0), y - x}[kind];
  }
  return result;
}

Tabulated RandomTerms::tripCount(const Tabulated &limit) {
  const Term self = terms_.symbol("s", {-(Int(1) << 80), Int(1) << 80}, 0);
  const Term step = terms_.symbol("j", {0, Wide}, 0);
  const Tabulated small = remainder(limit, constant(50));
  const Term zero = terms_.constant(0);
  const int kind = below(4);
  const std::array goesOn{lt(iterate(self, step, self * 2, zero + 1, step), limit.term),
                          lt(zero, iterate(self, step, floorDiv(self, zero + 2), limit.term, step)),
                          lt(step * step, small.term), lt(step * 3, small.term)};
  Tabulated result{trips(step, goesOn[kind]), std::vector<Int>(pointCount())};
  for (std::size_t point = 0; point < pointCount(); ++point) {
    const Int x = limit.values[point];
    const Int y = small.values[point];
    Int &j = result.values[point];
    while (std::array{(Int(1) << int(j)) < x, (x >> int(j)) > 0, j * j < y, j * 3 < y}[kind]) ++j;
  }
  return result;
}

Tabulated RandomTerms::fresh(int depth) {
  const Tabulated a = integer(depth - 1);
  const Tabulated b = integer(below(depth));
  switch (below(kinds_)) {
  case 0:
  case 1: return zip(a.term + b.term, a, b, [](Int x, Int y) { return x + y; });
  case 2: return zip(a.term - b.term, a, b, [](Int x, Int y) { return x - y; });
  case 3: return zip(a.term * b.term, a, b, [](Int x, Int y) { return x * y; });
  case 4: return zip(floorDiv(a.term, b.term), a, b, divide);
  case 5: return remainder(a, b);
  case 6: return below(2) == 0 ? larger(a, b) : condition(depth - 1);
  case 7: {
    const Tabulated test = condition(depth - 1);
    Tabulated result{ite(test.term, a.term, b.term), a.values};
    for (std::size_t point = 0; point < pointCount(); ++point)
      if (test.values[point] == 0) result.values[point] = b.values[point];
    return result;
  }
  case 8:
    return zip(terms_.apply(function_, std::array{a.term}), a, b,
               [](Int x, Int) { return functionAt(x); });
  case 12:
  case 13:
  case 14: return iteration(below(2) == 0 ? a : constant(1 << below(6)), b);
  case 15: return tripCount(a);
  default: return bitOperation(a, b);
  }
}

Tabulated RandomTerms::integer(int depth) {
  if (depth <= 0) return leaf();
  if (!made_.empty() && below(4) == 0) return made_[below(int(made_.size()))];
  Tabulated result = fresh(depth);
  if (std::ranges::any_of(result.values, [](Int x) { return x > Largest || x < -Largest; }))
    return leaf();
  if (result.term.size() < 40) made_.push_back(result);
  return result;
}

Tabulated RandomTerms::condition(int depth) {
  if (depth > 0 && below(4) == 0) {
    const Tabulated a = condition(depth - 1);
    const Tabulated b = condition(depth - 1);
    if (below(2) == 0) return zip(either(a.term, b.term), a, b, [](Int x, Int y) { return x | y; });
    return zip(both(a.term, negation(b.term)), a, b, [](Int x, Int y) { return x & (1 - y); });
  }
  const Tabulated a = integer(depth);
  // A value that `a` takes makes a comparison that can go either way.
  const Tabulated b =
      below(3) == 0 ? constant(a.values[below(int(pointCount()))]) : integer(below(depth + 1));
  switch (below(4)) {
  case 0: return zip(eq(a.term, b.term), a, b, [](Int x, Int y) { return Int(x == y); });
  case 1: return zip(ne(a.term, b.term), a, b, [](Int x, Int y) { return Int(x != y); });
  case 2: return zip(lt(a.term, b.term), a, b, [](Int x, Int y) { return Int(x < y); });
  default: return zip(le(b.term, a.term), a, b, [](Int x, Int y) { return Int(y <= x); });
  }
}

} // namespace hetcheck
