#include "SmallModel.h"

namespace hetcheck {
namespace {

using Judge = SmallModel;

TEST_F(Judge, RefutesWhatCannotHappen) {
  const Ruling ruling = judgeStore(thread, always);
  EXPECT_EQ(ruling.answer, Answer::Unsat);
  EXPECT_TRUE(ruling.conditions.empty());
}

TEST_F(Judge, AFaultWithNoExcuseIsCertainAndHasAWitness) {
  const Ruling ruling = judgeStore(floorDiv(thread, number(2)), lt(thread, width));
  ASSERT_TRUE(ruling.isCertain()) << ruling.reservation;
  const Int other = ruling(context.twinOf(thread));
  EXPECT_NE(ruling(thread), other);
  EXPECT_EQ(ruling(thread) / 2, other / 2);
  EXPECT_LT(other, ruling(width));
}

TEST_F(Judge, AStrideIsExcusedByWhatItStepsOver) {
  const Term row = addLoop();
  const Ruling ruling = judgeStore(row * pitch + thread, lt(thread, width));
  EXPECT_EQ(ruling.reservation, "unless pitch >= width");
  EXPECT_TRUE(ruling.isExcused());
  EXPECT_LT(ruling(pitch), ruling(width));
}

TEST_F(Judge, TheProgramsOwnInputsNeedNoExcuse) {
  const Term row = addLoop();
  program.runs.front().defaults = {{width, 64}, {pitch, 32}};
  EXPECT_TRUE(judgeStore(row * pitch + thread, lt(thread, width)).isCertain());
}

TEST_F(Judge, DistinctKeysExcuseATestForAnyConstant) {
  const Term key = elementOf("keys", thread);
  for (const Int wanted : {0, 1, 2, -7})
    EXPECT_EQ(judgeStore(number(0), eq(key, number(wanted))).reservation, "unless distinct(keys)");
}

TEST_F(Judge, NoExcuseOnDataRemovesATestThatManyPass) {
  EXPECT_TRUE(judgeStore(number(0), lt(thread, elementOf("links", thread))).isCertain());
}

TEST_F(Judge, ALostIndexIsNeitherCertainNorExcused) {
  const Declaration &lost = program.terms.function("lost", {0, 1000}, trait::Lost);
  const Ruling ruling = judgeStore(program.terms.apply(lost, std::array{thread}), always);
  EXPECT_EQ(ruling.reservation, "if values that were not followed allow it");
  EXPECT_FALSE(ruling.isExcused());
}

TEST_F(Judge, ADoubtLowersAFaultAndProvesNothing) {
  Fault fault = overlapOf(number(0), always);
  fault.doubt = Doubt::Fence;
  const Ruling ruling = judge(context, fault);
  EXPECT_TRUE(ruling.isFound());
  EXPECT_FALSE(ruling.isCertain());
  EXPECT_FALSE(ruling.isExcused());
}

TEST_F(Judge, AToleranceHoldsOnlyIfNoCaseDoesHarm) {
  Fault fault = overlapOf(floorDiv(thread, number(4)), always);
  const auto storing = [&](Int period) {
    const Term other = context.twinOf(thread);
    fault.needs = {
        {ne(floorDiv(thread, number(period)), floorDiv(other, number(period))), Doubt::SameValue}};
    return judge(context, fault);
  };
  EXPECT_TRUE(storing(4).isExcused());
  EXPECT_TRUE(storing(2).isCertain());
}

} // namespace
} // namespace hetcheck
