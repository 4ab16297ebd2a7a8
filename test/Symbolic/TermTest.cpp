#include "hetcheck/Symbolic/Valuation.h"

#include <gtest/gtest.h>

#include <array>

namespace hetcheck {

void PrintTo(Term term, std::ostream *out) { *out << toString(term); }

namespace {

class TermTest : public testing::Test {
protected:
  Term number(Int value) { return terms.constant(value); }

  Terms terms;
  const Term x = terms.symbol("x", {-1000, 1000}, 1);
  const Term y = terms.symbol("y", {-1000, 1000}, 2);
  const Term lane = terms.symbol("lane", {0, 31}, 0);
  const Term self = terms.symbol("s", {0, Int(1) << 32}, 4);
  const Term step = terms.symbol("j", {0, 1000}, 4);
};

TEST_F(TermTest, EqualPolynomialsAreOneNode) {
  EXPECT_EQ((x + y) * (x - y), x * x - y * y);
  EXPECT_EQ(x + 1 - x, number(1));
  EXPECT_NE(x * y, x + y);
}

TEST_F(TermTest, ComparisonsHaveOneForm) {
  EXPECT_EQ(lt(x, y), le(x * 2 + 1, y * 2));
  EXPECT_EQ(negation(lt(x, y)), le(y, x));
  EXPECT_EQ(eq(x * 2, y * 2 + 1), number(0));
  EXPECT_EQ(lt(lane, number(32)), number(1));
}

TEST_F(TermTest, BranchesJoinAgain) {
  const Term path = lt(x, number(9));
  const Term test = eq(x, y);
  EXPECT_EQ(either(both(path, test), both(path, negation(test))), path);
  EXPECT_EQ(both(path, lt(number(9), x)), number(0));
  EXPECT_EQ(ite(test, y + 1, y), y + test);
  EXPECT_EQ(assuming(ite(path, x, y), lt(x, number(5))), x);
}

TEST_F(TermTest, DivisionRoundsDown) {
  EXPECT_EQ(floorDiv(number(-7), number(2)), number(-4));
  EXPECT_EQ(floorMod(number(7), number(-2)), number(-1));
  EXPECT_EQ(floorDiv(x, number(0)), number(0));
  EXPECT_EQ(floorDiv(x * 32 + lane, number(32)), x);
  EXPECT_EQ(floorDiv(x, number(8)) * 8 + floorMod(x, number(8)), x);
}

TEST_F(TermTest, MasksBecomeArithmetic) {
  EXPECT_EQ(bitAnd(x, number(31)), floorMod(x, number(32)));
  EXPECT_EQ(bitOr(x * 32, lane), x * 32 + lane);
  EXPECT_EQ(bitXor(bitXor(x, y), y), x);
}

TEST_F(TermTest, TraitsSpreadButStayInsideBinders) {
  EXPECT_EQ((x * y).traits(), 3U);
  EXPECT_EQ(iterate(self, step, self * 2 + step, number(1), x).traits(), 1U);
}

TEST_F(TermTest, TagsPlayNoPartInEquality) {
  const Term tagged = x.tagged({.unitBytes = 4});
  EXPECT_EQ(tagged, x);
  EXPECT_EQ(tagged.tag().unitBytes, 4);
  EXPECT_EQ((tagged + 0).tag(), Tag());
}

TEST_F(TermTest, SimpleLoopsHaveClosedForms) {
  EXPECT_EQ(iterate(self, step, self + 3, x, lane), x + lane * 3);
  EXPECT_EQ(iterate(self, step, self * 2, number(1), number(10)), number(1024));
  EXPECT_EQ(trips(step, lt(step * 4, lane)), floorDiv(lane + 3, number(4)));
  // It ends at `lane - 3`, unless that is negative or past its bound.
  const Term early = trips(step, both(lt(step, number(9)), ne(step, lane - 3)));
  EXPECT_FALSE(early.op() == Op::Trips);
  for (const auto [at, count] : {std::pair(2, 9), {3, 0}, {11, 8}, {13, 9}})
    EXPECT_EQ(substitute(early, {{lane, number(at)}}), number(count));
}

TEST_F(TermTest, ACountMayUseTheStepThatItsLoopBinds) {
  const Term stride = iterate(self, step, floorDiv(self, number(2)), lane, step);
  const Term count = trips(step, lt(number(0), stride));
  EXPECT_EQ(symbolsOf(stride), (std::vector{lane, step}));
  EXPECT_EQ(symbolsOf(count), std::vector{lane});
  EXPECT_EQ(substitute(count, {{lane, number(20)}}), number(5));
}

TEST_F(TermTest, SubstitutionIsSimultaneous) {
  EXPECT_EQ(substitute(x - y * 2, {{x, y}, {y, x}}), y - x * 2);
}

TEST_F(TermTest, LinearPartsAreFound) {
  const std::optional<Linear> parts = linearIn(x * y + x * 2 + lane, x);
  ASSERT_TRUE(parts);
  EXPECT_EQ(parts->slope, y + 2);
  EXPECT_EQ(parts->rest, lane);
  EXPECT_FALSE(linearIn(x * x, x));
}

TEST_F(TermTest, PrintsAsInfix) {
  EXPECT_EQ(toString(both(lt(x, y), ne(lane, number(3)))), "x < y && lane != 3");
}

TEST_F(TermTest, ValuationPassesOverWhatCannotMatter) {
  Valuation valuation;
  valuation.set(x, 0);
  EXPECT_TRUE(valuation(x * y) == 0);
  EXPECT_TRUE(valuation(ite(x, y, x + 7)) == 7);
  EXPECT_FALSE(valuation(x + y));
  valuation.set(y, 5);
  EXPECT_TRUE(valuation(x + y) == 5);
}

TEST_F(TermTest, DeepTermsNeedNoDeepStack) {
  const Declaration &next = terms.function("next", {0, 9}, 0);
  Term chain = x;
  for (int i = 0; i < 50000; ++i) chain = terms.apply(next, std::array{chain});
  Valuation valuation;
  valuation.set(y, 1);
  valuation.setElsewhere(next, 4);
  EXPECT_TRUE(valuation(substitute(chain, {{x, y}})) == 4);
}

} // namespace
} // namespace hetcheck
