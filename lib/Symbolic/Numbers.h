// Arithmetic on Int and on intervals that cannot overflow.
#pragma once

#include "hetcheck/Symbolic/Term.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace hetcheck::symbolic {

__extension__ using UInt = unsigned __int128;

inline Int magnitude(Int a) { return a < 0 ? -a : a; }
inline bool isSafe(Int a) { return a > -Unbounded && a < Unbounded; }
/// Division of 128 bits is a slow library call, so small values go around it.
inline bool isSmall(Int a) { return a > INT64_MIN && a <= INT64_MAX; }

/// Rounds down; 0 for a zero divisor.
inline Int quotientOf(Int a, Int b) {
  if (b == 0) return 0;
  if (b == 1) return a;
  const Int q = isSmall(a) && isSmall(b) ? Int(std::int64_t(a) / std::int64_t(b)) : a / b;
  return q * b != a && (a < 0) != (b < 0) ? q - 1 : q;
}
inline Int quotientUp(Int a, Int b) { return -quotientOf(-a, b); }
inline Int remainderOf(Int a, Int b) { return b == 0 ? 0 : a - quotientOf(a, b) * b; }
inline bool divides(Int divisor, Int a) { return remainderOf(a, divisor) == 0; }

inline Int gcd(Int a, Int b) {
  a = magnitude(a);
  b = magnitude(b);
  if (a == 1 || b == 1) return 1;
  if (isSmall(a) && isSmall(b)) return std::gcd(std::int64_t(a), std::int64_t(b));
  while (b != 0) a = std::exchange(b, a % b);
  return a;
}

/// Saturates at Unbounded, so the result is exact if and only if it is safe.
inline Int times(Int a, Int b) {
  Int result = 0;
  if (isSmall(a) && isSmall(b))
    result = a * b;
  else if (__builtin_mul_overflow(a, b, &result))
    return (a < 0) != (b < 0) ? -Unbounded : Unbounded;
  return std::clamp(result, -Unbounded, Unbounded);
}

inline int lengthInBits(Int a) {
  const auto high = std::uint64_t(UInt(a) >> 64);
  return high != 0 ? 64 + int(std::bit_width(high)) : int(std::bit_width(std::uint64_t(a)));
}
inline int onesIn(Int a) {
  return std::popcount(std::uint64_t(a)) + std::popcount(std::uint64_t(UInt(a) >> 64));
}
/// 64 for 0.
inline int zerosAtEnd(Int a) { return a == 0 ? 64 : lengthInBits(a & -a) - 1; }

inline bool hasLow(Interval a) { return a.low > -Unbounded; }
inline bool hasHigh(Interval a) { return a.high < Unbounded; }
inline bool holds(Interval a, Int value) {
  return (!hasLow(a) || a.low <= value) && (!hasHigh(a) || value <= a.high);
}
inline bool isWithin(Interval a, Interval b) { return a.low >= b.low && a.high <= b.high; }
inline bool isEmpty(Interval a) { return a.low > a.high; }
/// Widens so that a low bound can only be missing downwards, and a high bound upwards.
inline Interval saturated(Int low, Int high) {
  return {std::clamp(low, -Unbounded, Unbounded - 1), std::clamp(high, 1 - Unbounded, Unbounded)};
}
inline Interval exactly(Int value) { return saturated(value, value); }
inline Interval hull(Interval a, Interval b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
inline Interval meet(Interval a, Interval b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}
inline Interval plus(Interval a, Interval b) {
  return saturated(hasLow(a) && hasLow(b) ? a.low + b.low : -Unbounded,
                   hasHigh(a) && hasHigh(b) ? a.high + b.high : Unbounded);
}
inline Interval times(Interval a, Int k) {
  if (k == 1) return a;
  return k >= 0 ? saturated(times(a.low, k), times(a.high, k))
                : saturated(times(a.high, k), times(a.low, k));
}
inline Interval times(Interval a, Interval b) { return hull(times(a, b.low), times(a, b.high)); }
/// The value of `a` that is nearest to `wanted`.
inline Int nearest(Interval a, Int wanted) { return std::max(a.low, std::min(a.high, wanted)); }

Interval quotientRange(Interval a, Interval b);
Interval remainderRange(Interval a, Interval b);
/// For BitAnd, BitOr and BitXor.
Interval bitwiseRange(Op op, Interval a, Interval b);
/// For Pow2, PopCount, BitLength and TrailingZeros.
Interval unaryRange(Op op, Interval a);

} // namespace hetcheck::symbolic
