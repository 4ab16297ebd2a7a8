// Algorithms whose stride doubles or halves between barriers, each beside a faulty variant.
#include "Launch.h"

namespace hetcheck {
namespace {

class Loop : public Launch {
protected:
  const Term zero = number(0);
  const Term one = number(1);
  const Term block = size("B", 1024);
  const Term t = id("t", block);
  const Term k = counter();
};

TEST_F(Loop, TreeReduction) {
  const Term s = halved(floorDiv(block, number(2)), k);
  EXPECT_TRUE(isRefuted(collision({t, lt(t, s), k}, {t + s, lt(t, s), k})));
  EXPECT_TRUE(isRefuted(overrun({t + s, lt(t, s)}, block)));
  EXPECT_TRUE(hasWitness(collision({t, le(t, s), k}, {t + s, le(t, s), k})));
  EXPECT_TRUE(hasWitness(collision({t, lt(t, s)}, {t + s, lt(t, s)})));
}

TEST_F(Loop, ReadAfterTheLoop) {
  const auto stride = [&](Term step) { return halved(floorDiv(block, number(2)), step); };
  const Term count = tripsWhile([&](Term step) { return lt(zero, stride(step)); });
  const Term writes = both(le(k, count), lt(t, stride(k)));
  EXPECT_TRUE(isRefuted(collision({t, writes, k}, {zero, one, count})));
  EXPECT_TRUE(hasWitness(collision({t, writes, k + 1}, {zero, one, count})));
}

TEST_F(Loop, InterleavedReduction) {
  const Term s = doubled(one, k);
  const Term active = both(lt(s, block), eq(floorMod(t, s * 2), zero));
  EXPECT_TRUE(isRefuted(collision({t, active, k}, {t + s, active, k})));
  const Term masked = both(lt(s, block), eq(bitAnd(t, s * 2 - 1), zero));
  EXPECT_TRUE(isRefuted(collision({t, masked, k}, {t + s, masked, k})));
  const Term tooMany = both(lt(s, block), eq(floorMod(t, s), zero));
  EXPECT_TRUE(hasWitness(collision({t, tooMany, k}, {t + s, tooMany, k})));
  EXPECT_TRUE(hasWitness(collision({t, active}, {t + s, active})));
}

TEST_F(Loop, StridedReduction) {
  const Term s = doubled(one, k);
  const Term index = s * t * 2;
  const Term active = both(lt(s, block), lt(index, block));
  EXPECT_TRUE(isRefuted(collision({index, active, k})));
  EXPECT_TRUE(isRefuted(collision({index, active, k}, {index + s, active, k})));
  EXPECT_TRUE(isRefuted(overrun({index + s, both(active, eq(block, number(256)))}, block)));
  EXPECT_TRUE(hasWitness(overrun({index + s, active}, block)));
  EXPECT_TRUE(hasWitness(collision({s * t, active, k}, {s * t + s, active, k})));
}

TEST_F(Loop, HillisSteeleScan) {
  const Term offset = doubled(one, k);
  const Term out = floorMod(k + 1, number(2));
  const Term in = floorMod(k, number(2));
  const Term reads = le(offset, t);
  EXPECT_TRUE(isRefuted(collision({out * block + t, one, k}, {in * block + t - offset, reads, k})));
  EXPECT_TRUE(isRefuted(collision({t, reads, k * 2 + 1}, {t - offset, reads, k * 2})));
  EXPECT_TRUE(hasWitness(collision({t, reads, k}, {t - offset, reads, k})));
}

TEST_F(Loop, BlellochScan) {
  const Term n = number(512);
  const auto active = [&](Term step) { return halved(number(256), step); };
  const Term levels = tripsWhile([&](Term step) { return lt(zero, active(step)); });
  const Term up = doubled(one, k);
  const Term down = halved(floorDiv(doubled(one, levels), number(2)), k);
  const auto padded = [&](Term index) { return index + floorDiv(index, number(32)); };
  for (const auto &[offset, guard] :
       {std::pair(up, lt(t, active(k))), {down, both(lt(up, n), lt(t, up))}}) {
    const Term left = offset * (t * 2 + 1) - 1;
    const Term right = offset * (t * 2 + 2) - 1;
    EXPECT_TRUE(isRefuted(collision({right, guard, k})));
    EXPECT_TRUE(isRefuted(collision({right, guard, k}, {left, guard, k})));
    EXPECT_TRUE(isRefuted(collision({padded(right), guard, k}, {padded(left), guard, k})));
    EXPECT_TRUE(isRefuted(overrun({right, guard}, n)));
    EXPECT_TRUE(hasWitness(collision({right, guard}, {left, guard})));
  }
}

TEST_F(Loop, BitonicPartners) {
  const Term j = parameter("j");
  const Term partner = bitXor(t, j);
  const Term isLower = lt(t, partner);
  EXPECT_TRUE(isRefuted(collision({partner, isLower})));
  EXPECT_TRUE(isRefuted(collision({t, isLower}, {partner, isLower})));
  EXPECT_TRUE(hasWitness(collision({t}, {partner})));
}

TEST_F(Loop, BitonicSortInNestedLoops) {
  const auto width = [&](Term outer) { return doubled(number(2), outer); };
  const auto stride = [&](Term outer, Term inner) {
    return halved(floorDiv(width(outer), number(2)), inner);
  };
  const auto innerTrips = [&](Term outer) {
    return tripsWhile([&](Term step) { return lt(zero, stride(outer, step)); });
  };
  const Term l = counter("l");
  const Term before =
      recurrence(zero, k, [&](Term self, Term step) { return self + innerTrips(step); });
  const Term j = stride(k, l);
  const Term partner = bitXor(t, j);
  const Term guard =
      both(both(le(width(k), block), le(l, innerTrips(k))), both(lt(zero, j), lt(t, partner)));
  EXPECT_TRUE(isRefuted(collision({t, guard, before + l}, {partner, guard, before + l})));
  EXPECT_TRUE(isRefuted(collision({partner, guard, before + l})));
  EXPECT_TRUE(isRefuted(overrun({partner, both(guard, eq(block, number(256)))}, block)));
  EXPECT_TRUE(hasWitness(collision({t, guard, k}, {partner, guard, k})));
}

TEST_F(Loop, Butterfly) {
  const Term s = halved(number(512), k);
  const Term first = t * 2 - bitAnd(t, s - 1);
  const Term guard = lt(zero, s);
  EXPECT_TRUE(isRefuted(collision({first, guard, k})));
  EXPECT_TRUE(isRefuted(collision({first, guard, k}, {first + s, guard, k})));
  EXPECT_TRUE(isRefuted(overrun({first + s, both(guard, le(block, number(512)))}, number(1024))));
  EXPECT_TRUE(hasWitness(collision({first, guard}, {first + s, guard})));
  const Term odd = halved(block, k);
  const Term wrong = t * 2 - bitAnd(t, odd - 1);
  EXPECT_TRUE(hasWitness(collision({wrong, lt(zero, odd), k})));
}

TEST_F(Loop, ButterflyByShifts) {
  const Term half = pow2(k);
  const Term first = floorDiv(t, half) * pow2(k + 1) + bitAnd(t, half - 1);
  const Term guard = lt(k, number(10));
  EXPECT_TRUE(isRefuted(collision({first, guard, k})));
  EXPECT_TRUE(isRefuted(collision({first, guard, k}, {first + half, guard, k})));
  EXPECT_TRUE(hasWitness(collision({first, guard}, {first + half, guard})));
}

TEST_F(Loop, StridedLoopsEndTogetherOnlyOnWholeBlocks) {
  const Term n = parameter("n");
  const Term other = id("u", block);
  const auto count = [&](Term start) {
    return tripsWhile([&](Term step) { return lt(start + step * block, n); });
  };
  const Term diverges = both(both(lt(t, block), lt(other, block)), ne(count(t), count(other)));
  EXPECT_TRUE(isRefuted(both(diverges, eq(floorMod(n, block), zero))));
  EXPECT_TRUE(isRefuted(both(diverges, eq(n, block * parameter("m")))));
  EXPECT_TRUE(hasWitness(diverges));
}

TEST_F(Loop, BarriersInNestedCountedLoops) {
  const Term n = parameter("n");
  const Term l = counter("l");
  const Term clock = k * maximum(n, zero) + l;
  EXPECT_TRUE(isRefuted(collision({t + l, lt(l, n), clock})));
  EXPECT_TRUE(hasWitness(collision({t + l, le(l, n), clock})));
}

} // namespace
} // namespace hetcheck
