#include "Workers.h"

#include <gmock/gmock.h>
#include <llvm/Support/Compiler.h>

namespace hetcheck {
namespace {

using testing::HasSubstr;

/// What each task returned, or why it did not.
std::vector<std::string> outcomes(const std::vector<Workers::Task> &tasks, unsigned count = 2) {
  std::vector<std::string> results(tasks.size());
  Workers workers(count, {.memory = 256, .seconds = 1});
  for (std::size_t i = 0; i < tasks.size(); ++i)
    workers.add(tasks[i], [&results, i](llvm::Expected<std::string> output) {
      results[i] = output ? *output : llvm::toString(output.takeError());
    });
  workers.finish();
  return results;
}

TEST(Workers, ACrashCostsOneTask) {
  const auto results =
      outcomes({[]() -> std::string { std::abort(); }, [] { return std::string(1 << 20, 'x'); }});
  EXPECT_THAT(results[0], HasSubstr("died"));
  EXPECT_EQ(results[1].size(), 1U << 20);
}

TEST(Workers, ATaskSeesWhatEarlierOnesLeft) {
  int runs = 0;
  const Workers::Task count = [&] { return std::to_string(++runs); };
  EXPECT_THAT(outcomes({count, count, count}, 1), testing::ElementsAre("1", "2", "3"));
  EXPECT_EQ(runs, 0);
}

TEST(Workers, ATaskThatFailsAfterOthersGetsAWorkerOfItsOwn) {
  bool isSpoilt = false;
  const Workers::Task spoil = [&] {
    if (std::exchange(isSpoilt, true)) std::abort();
    return std::string("done");
  };
  EXPECT_THAT(outcomes({spoil, spoil, spoil}, 1), testing::Each("done"));
}

TEST(Workers, EachTaskHasTheWholeTimeLimit) {
  const Workers::Task work = [] {
    for (const std::clock_t end = std::clock() + CLOCKS_PER_SEC * 6 / 10; std::clock() < end;) {
    }
    return std::string("done");
  };
  EXPECT_THAT(outcomes({work, work}, 1), testing::Each("done"));
}

TEST(Workers, ARunawayNamesTheTimeLimit) {
  const auto spin = [] {
    for (volatile bool spins = true; spins;) {
    }
    return std::string();
  };
  EXPECT_THAT(outcomes({spin})[0], HasSubstr("--time-limit is 1 s"));
}

TEST(Workers, AGluttonNamesTheMemoryLimit) {
  if (LLVM_ADDRESS_SANITIZER_BUILD) GTEST_SKIP() << "the sanitizer needs the address space";
  EXPECT_THAT(outcomes({[] { return std::string(1 << 30, 'x'); }})[0],
              HasSubstr("--memory-limit is 256 MiB"));
}

} // namespace
} // namespace hetcheck
