// The promises of the ladder, and the shapes that C's arithmetic and branches give to queries.
#include "Launch.h"

#include <array>

namespace hetcheck {
namespace {

class Ladder : public Launch {
protected:
  Term truncatedDiv(Term a, Term b) { return ite(le(zero, a), floorDiv(a, b), -floorDiv(-a, b)); }
  Term truncatedMod(Term a, Term b) { return ite(le(zero, a), floorMod(a, b), -floorMod(-a, b)); }
  Term asUnsigned(Term a) { return ite(lt(a, zero), a + (Int(1) << 32), a); }
  Term load(Term index) { return terms.apply(memory, std::array{index}); }

  const Term zero = number(0);
  const Declaration &memory = terms.function("memory", {-IntMax - 1, IntMax}, 0);
};

TEST_F(Ladder, AnswersConstantsAndPlainIntegers) {
  EXPECT_TRUE(isRefuted(zero));
  EXPECT_TRUE(hasWitness(number(1)));
  const Term x = parameter("x");
  EXPECT_TRUE(solver.solve(x - 5).witness(x - 5) != 0);
}

TEST_F(Ladder, KeepsToDeclaredRanges) {
  const Term x = parameter("x");
  const Term y = parameter("y");
  EXPECT_TRUE(isRefuted(both(lt(number(IntMax), x - y), le(zero, y))));
  EXPECT_TRUE(isRefuted(both(lt(x, load(y)), le(number(IntMax), x))));
  EXPECT_TRUE(hasWitness(lt(number(IntMax), x - y)));
}

TEST_F(Ladder, PrefersSmallWitnesses) {
  const Term x = parameter("x");
  const Term y = parameter("y");
  const Valuation witness = solver.solve(both(lt(number(6), x), lt(x, y))).witness;
  EXPECT_TRUE(witness(x) == 7 && witness(y) == 8);
}

TEST_F(Ladder, StartsFromTheLastWitnessOnlyWhereAnyWillDo) {
  const Term x = parameter("x");
  const Term y = parameter("y");
  EXPECT_EQ(solver.decide(both(lt(number(5000), x), lt(x, y))), Answer::Sat);
  const Term query = both(lt(number(6), x), lt(x, y));
  EXPECT_EQ(solver.decide(query), Answer::Sat);
  EXPECT_TRUE(solver.solve(query).witness(x) == 7);
}

TEST_F(Ladder, KeepsToDeclaredRangesFromTheLastWitness) {
  const Term x = size("x", 100);
  const Term y = size("y", 100);
  EXPECT_FALSE(solver.refutes(eq(x * y, number(10000))));
  EXPECT_EQ(solver.decide(eq(x * y, number(9999))), Answer::Unsat);
}

TEST_F(Ladder, SpendsLittleOnAQueryNearTheLast) {
  const Term width = size("width");
  const Term height = size("height");
  const Term depth = size("depth");
  const Term i = globalId("x").first;
  const Term index = floorMod(i, width) * height + floorDiv(i, width) * depth;
  const Term query = collision({index, lt(i, width * height * depth)});
  ASSERT_TRUE(hasWitness(query));
  const std::uint64_t first = solver.work();
  EXPECT_FALSE(solver.refutes(both(query, lt(depth, number(1000)))));
  EXPECT_LT((solver.work() - first) * 10, first);
}

TEST_F(Ladder, FindsNoIntegerInAThinPolygon) {
  const Term x = parameter("x");
  const Term y = parameter("y");
  const auto within = [&](Term term, Int low, Int high) {
    return both(le(number(low), term), le(term, number(high)));
  };
  EXPECT_TRUE(isRefuted(both(within(x * 11 + y * 13, 27, 45), within(x * 7 - y * 9, -10, 4))));
  EXPECT_TRUE(hasWitness(both(within(x * 11 + y * 13, 27, 45), within(x * 7 - y * 9, -10, 5))));
}

TEST_F(Ladder, FunctionsAreFunctions) {
  const Term x = parameter("x");
  const Term y = parameter("y");
  const Term differ = ne(load(load(x)), load(load(y)));
  EXPECT_TRUE(isRefuted(both(differ, eq(x * 2 - y * 2, floorMod(x, number(2))))));
  EXPECT_TRUE(hasWitness(differ));
}

TEST_F(Ladder, UnsignedGuardExcludesWrappedIndex) {
  const Term n = size("n");
  const Term i = globalId("x").first - 1;
  EXPECT_TRUE(isRefuted(overrun({i, lt(asUnsigned(i), n)}, n)));
  EXPECT_TRUE(hasWitness(overrun({i, lt(i, n)}, n)));
}

TEST_F(Ladder, SignedDivision) {
  const Term w = parameter("w");
  const Term h = parameter("h");
  const Term i = globalId("x").first - parameter("first");
  const Term transposed = truncatedMod(i, w) * h + truncatedDiv(i, w);
  const Term inside = both(lt(zero, w), lt(i, w * h));
  EXPECT_TRUE(isRefuted(collision({transposed, both(inside, le(zero, i))})));
  EXPECT_TRUE(hasWitness(overrun({transposed, inside}, w * h)));
}

TEST_F(Ladder, ClampedCoordinates) {
  const Term w = size("w");
  const Term h = size("h");
  const auto clamped = [&](Term value, Term extent) {
    return minimum(maximum(value, zero), extent - 1);
  };
  const Term x = clamped(globalId("x").first + counter() - 3, w);
  const Term y = clamped(globalId("y").first + counter() - 3, h);
  EXPECT_TRUE(isRefuted(overrun({y * w + x}, w * h)));
  EXPECT_TRUE(hasWitness(collision({y * w + x})));
}

TEST_F(Ladder, UnrelatedBranchesDoNotMultiply) {
  const Term w = size("w");
  const Term x = globalId("x").first;
  const Term y = globalId("y").first;
  Term guard = lt(x, w);
  for (int i = 0; i < 12; ++i)
    guard = both(guard, either(lt(zero, load(x + i)), ne(load(y * w + i), parameter("p"))));
  EXPECT_TRUE(isRefuted(collision({y * w + x, guard})));
  EXPECT_TRUE(hasWitness(collision({y + x, guard})));
}

TEST_F(Ladder, LongChainOfChoices) {
  const Term t = id("t", number(256));
  Term best = zero;
  Term count = zero;
  for (int i = 1; i < 32; ++i) {
    best = ite(lt(load(t * 32 + i), load(t * 32 + best)), number(i), best);
    count = count + lt(zero, load(t * 32 + i));
  }
  EXPECT_TRUE(isRefuted(collision({t * 32 + best})));
  EXPECT_TRUE(isRefuted(collision({t * 32 + count})));
  EXPECT_TRUE(hasWitness(collision({t * 16 + count})));
  EXPECT_TRUE(hasWitness(collision({t * 16 + best})));
}

TEST_F(Ladder, Hashes) {
  const Term t = id("t", number(1024));
  const auto wrapped = [&](Term value) { return floorMod(value, number(Int(1) << 32)); };
  const Term mixed = wrapped(t * 2654435761);
  const Term hash = wrapped(bitXor(mixed, floorDiv(mixed, number(1 << 15))) * 2246822519);
  EXPECT_TRUE(isRefuted(collision({mixed})));
  EXPECT_TRUE(hasWitness(collision({floorMod(hash, number(64))})));
}

TEST_F(Ladder, EnumeratesSmallDomains) {
  const Term x = terms.symbol("x", {0, 4095}, 0);
  const Term gray = bitXor(x, floorDiv(x, number(2)));
  const Term isOdd = floorMod(popCount(gray), number(2));
  EXPECT_EQ(solver.solve(ne(isOdd, floorMod(x, number(2)))).answer, Answer::Unsat);
  EXPECT_TRUE(hasWitness(eq(gray, number(3000))));
}

TEST_F(Ladder, HugeQueriesKeepToTheBudget) {
  const Term x = parameter("x");
  Term chain = x;
  Term choice = zero;
  for (int i = 0; i < 3000; ++i) {
    chain = load(chain);
    choice = ite(lt(chain, x + i), chain, choice);
  }
  EXPECT_NE(solver.solve(eq(choice * chain, x * x + 77)).answer, Answer::Unsat);
  EXPECT_LT(solver.work(), 300000U);
}

TEST_F(Ladder, GivesUpWithinItsBudgetAndRemembers) {
  const Term x = size("x");
  const Term y = size("y");
  const Term z = size("z");
  for (const Term hard :
       {eq(x * x * x + y * y * y, z * z * z), eq(x * x, y * y * 2),
        both(eq(x * y, number(2147483629)), both(lt(zero + 1, x), lt(zero + 1, y))),
        eq(floorMod(x * x * y, z * z + 77), z * z + floorDiv(x * y * y * y, z) + 70)}) {
    const std::uint64_t before = solver.work();
    const Answer answer = solver.solve(hard).answer;
    const std::uint64_t after = solver.work();
    EXPECT_LT(after - before, 300000U);
    EXPECT_EQ(solver.solve(hard).answer, answer);
    EXPECT_EQ(solver.work(), after);
  }
  EXPECT_EQ(solver.solve(eq(x * x * x + y * y * y, z * z * z)).answer, Answer::Unknown);
}

} // namespace
} // namespace hetcheck
