#include "hetcheck/Verdict/Ledger.h"
#include "SmallModel.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

class Proof : public SmallModel {
protected:
  KernelVerdict verdict() { return ledger.finish().kernels.front(); }
  void dischargeAll() {
    for (const Obligation each : {Obligation::Barriers, Obligation::Stores, Obligation::Loads})
      ledger.discharge(launch, each);
  }
  void assume(Term holds, std::string text) {
    ledger.assume(launch, std::array{Condition{holds, std::move(text), true}});
  }

  AnalysisOptions options;
  Ledger ledger{context, options};
};

TEST_F(Proof, NeedsEveryObligation) {
  ledger.discharge(launch, Obligation::Barriers);
  ledger.discharge(launch, Obligation::Stores);
  const KernelVerdict result = verdict();
  EXPECT_EQ(result.status, KernelStatus::Inconclusive);
  EXPECT_FALSE(result.reason.empty());
}

TEST_F(Proof, StandsOnceAllAreDischarged) {
  dischargeAll();
  EXPECT_EQ(verdict().status, KernelStatus::Proved);
}

TEST_F(Proof, NeedsEveryLaunch) {
  dischargeAll();
  program.launches.push_back(launch);
  EXPECT_EQ(verdict().status, KernelStatus::Inconclusive);
}

TEST_F(Proof, ListsNoConditionThatAnotherImplies) {
  dischargeAll();
  assume(le(width, pitch), "pitch >= width");
  assume(le(width * 2, pitch), "pitch >= 2 * width");
  const KernelVerdict result = verdict();
  EXPECT_EQ(result.status, KernelStatus::Inconclusive);
  EXPECT_THAT(result.provedIf, testing::ElementsAre("pitch >= 2 * width"));
}

TEST_F(Proof, FallsIfItsConditionsExcludeEachOther) {
  dischargeAll();
  assume(lt(width, pitch), "pitch > width");
  assume(lt(pitch, width), "width > pitch");
  const KernelVerdict result = verdict();
  EXPECT_EQ(result.status, KernelStatus::Inconclusive);
  EXPECT_THAT(result.provedIf, testing::IsEmpty());
}

TEST_F(Proof, FallsToAFaultWhoseCheckIsSwitchedOff) {
  dischargeAll();
  ledger.report(&launch, Finding{"overlapping-write"});
  const Analysis analysis = ledger.finish();
  EXPECT_THAT(analysis.findings, testing::IsEmpty());
  EXPECT_EQ(analysis.kernels.front().status, KernelStatus::Faulty);
}

} // namespace
} // namespace hetcheck
