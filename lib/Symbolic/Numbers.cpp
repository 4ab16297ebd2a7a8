#include "Numbers.h"

namespace hetcheck::symbolic {
namespace {

Interval quotientByPositive(Interval a, Interval b) {
  const Int low = !hasLow(a)   ? -Unbounded
                  : a.low < 0  ? quotientOf(a.low, b.low)
                  : hasHigh(b) ? quotientOf(a.low, b.high)
                               : 0;
  return {low, hasHigh(a) ? quotientOf(a.high, a.high < 0 ? b.high : b.low) : Unbounded};
}

/// The least 2^n - 1 that is at least `value`.
Int filled(Int value) {
  return std::min(Unbounded, (Int(1) << lengthInBits(std::max<Int>(value, 0))) - 1);
}

} // namespace

Interval quotientRange(Interval a, Interval b) {
  Interval result = holds(b, 0) ? Interval{0, 0} : Interval{Unbounded, -Unbounded};
  if (b.high > 0) result = hull(result, quotientByPositive(a, meet(b, {1, Unbounded})));
  if (b.low < 0)
    result = hull(result, quotientByPositive(times(a, -1), meet(times(b, -1), {1, Unbounded})));
  return result;
}

Interval remainderRange(Interval a, Interval b) {
  Interval result{hasLow(b) ? std::min<Int>(0, b.low + 1) : -Unbounded,
                  hasHigh(b) ? std::max<Int>(0, b.high - 1) : Unbounded};
  if (a.low >= 0) result.high = std::min(result.high, a.high);
  return result;
}

Interval bitwiseRange(Op op, Interval a, Interval b) {
  if (op == Op::BitAnd && (a.low >= 0 || b.low >= 0))
    return {0, std::min(a.low >= 0 ? a.high : Unbounded, b.low >= 0 ? b.high : Unbounded)};
  const Interval either = hull(a, b);
  if (either.low >= 0)
    return {op == Op::BitOr ? std::max(a.low, b.low) : 0,
            std::min(filled(either.high), plus(a, b).high)};
  if (!hasLow(either) || !hasHigh(either)) return {};
  const Int top = filled(std::max(either.high, -either.low - 1));
  return saturated(-top - 1, top);
}

Interval unaryRange(Op op, Interval a) {
  if (op == Op::Pow2)
    return {Int(1) << int(nearest({0, 64}, a.low)), Int(1) << int(nearest({0, 64}, a.high))};
  const Int longest = hasHigh(a) ? lengthInBits(std::max<Int>(a.high, 0)) : 128;
  switch (op) {
  case Op::PopCount: return {a.low > 0 ? 1 : 0, longest};
  case Op::BitLength: return {lengthInBits(std::max<Int>(a.low, 0)), longest};
  default: return {0, a.low > 0 ? longest - 1 : std::max<Int>(64, longest)};
  }
}

} // namespace hetcheck::symbolic
