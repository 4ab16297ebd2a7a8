// Drives the machine as an interpreter would, with no source text.
#include "hetcheck/Machine/Control.h"

#include <gtest/gtest.h>

namespace hetcheck {
namespace {

class SiteLessMachine : public Machine {
public:
  using Machine::Machine;
  const Site *here() override { return &site_; }

private:
  Site site_;
};

class MachineTest : public testing::Test {
protected:
  MachineTest() {
    machine.add(Kernel{"kernel"});
    control.beginRun("main");
  }

  Term number(Int value) { return machine.constant(value); }
  Term array(Space space, Int elements) {
    return machine.allocate(space, "array", number(elements * IntType.bytes), Fill::Zero);
  }
  Term input(std::string_view name) { return machine.input(name, IntType); }
  const Launch &launch(llvm::function_ref<void()> body) {
    Launch sizes;
    sizes.site = machine.here();
    sizes.blockSize[0] = number(64);
    return program.launches[machine.runKernel(std::move(sizes), {}, body)];
  }

  Program program;
  SiteLessMachine machine{program};
  Control control{machine};
};

TEST_F(MachineTest, LoadsWhatWasStoredInEachElement) {
  const Term cells = array(Space::Stack, 2);
  const Term value = input("value");
  machine.store(cells + 4, IntType, value);
  EXPECT_EQ(machine.load(cells, IntType), number(0));
  EXPECT_EQ(machine.load(cells + 4, IntType), value);
}

TEST_F(MachineTest, BranchesMergeIntoGuardedValues) {
  const Term cell = array(Space::Stack, 1);
  const Term test = lt(input("size"), number(5));
  machine.branch(
      test,
      [&] {
        EXPECT_EQ(machine.guard(), test);
        machine.store(cell, IntType, number(1));
      },
      [&] { machine.store(cell, IntType, number(2)); });
  EXPECT_EQ(machine.load(cell, IntType), ite(test, number(1), number(2)));
  EXPECT_TRUE(machine.guard().is(1));
}

TEST_F(MachineTest, AHaltLeavesOnlyTheOtherArm) {
  const Term isBad = lt(input("size"), number(0));
  machine.branch(isBad, [&] { machine.halt(); });
  EXPECT_EQ(machine.guard(), negation(isBad));
}

TEST_F(MachineTest, AJumpSkipsToWhereItLands) {
  const Term cell = array(Space::Stack, 1);
  const Term skips = lt(input("size"), number(5));
  const Control::Entry entry = control.enter();
  Control::Arrivals label;
  machine.branch(skips, [&] { control.jump(label); });
  machine.store(cell, IntType, number(7));
  control.land(label);
  control.rejoin(entry);
  EXPECT_TRUE(machine.guard().is(1));
  EXPECT_EQ(machine.load(cell, IntType), ite(skips, number(0), number(7)));
}

TEST_F(MachineTest, RestoringUndoesMemoryPathAndLaunches) {
  const Term cell = array(Space::Stack, 1);
  Control::Checkpoint start = control.checkpoint();
  machine.store(cell, IntType, number(7));
  launch([] {});
  machine.halt();
  control.restore(std::move(start));
  EXPECT_TRUE(machine.isLive());
  EXPECT_EQ(machine.load(cell, IntType), number(0));
  EXPECT_TRUE(program.launches.empty());
}

TEST_F(MachineTest, ATrialInAKernelRecordsNothing) {
  const Term out = array(Space::Device, 64);
  const Launch &result = launch([&] {
    control.trial([&] {
      machine.store(out, IntType, number(1));
      machine.barrier("barrier", 0);
      machine.gap("a call", true);
    });
    machine.load(out, IntType);
  });
  ASSERT_EQ(result.accesses.size(), 1U);
  EXPECT_TRUE(result.accesses[0].clocks[GlobalClock].is(0));
  EXPECT_TRUE(result.barriers.empty());
  EXPECT_TRUE(result.gaps.empty());
}

TEST_F(MachineTest, AccessesCarryTheirGuardAndTheBarriersBeforeThem) {
  const Term out = array(Space::Device, 64);
  const Launch &result = launch([&] {
    const Term id = machine.localId(0);
    machine.branch(lt(id, number(8)), [&] { machine.store(out + id * 4, IntType, id); });
    machine.barrier("barrier", 0);
    machine.load(out, IntType);
  });
  ASSERT_EQ(result.accesses.size(), 2U);
  const Access &store = result.accesses[0];
  EXPECT_EQ(store.offset, result.localId[0] * 4);
  EXPECT_EQ(store.guard, lt(result.localId[0], number(8)));
  EXPECT_TRUE(store.clocks[GlobalClock].is(0));
  EXPECT_TRUE(result.accesses[1].clocks[GlobalClock].is(1));
}

TEST_F(MachineTest, ALimitInAKernelLeavesAGap) {
  const Launch &result = launch([] { throw LimitReached("the limit of patience"); });
  ASSERT_EQ(result.gaps.size(), 1U);
  EXPECT_EQ(result.gaps[0].reason, "reached the limit of patience");
}

TEST_F(MachineTest, ATableWithOneStepIsReadAsAFormula) {
  constexpr Int Elements = 16;
  const Term table = array(Space::Stack, Elements);
  const Term step = input("step");
  const Term index = program.terms.symbol("index", {0, Elements - 1}, trait::Input);
  for (Int each = 0; each < Elements; ++each) machine.store(table + each * 4, IntType, step * each);
  EXPECT_EQ(machine.load(table + index * 4, IntType), step * index);
  machine.store(table + 12, IntType, number(-1));
  EXPECT_EQ(substitute(machine.load(table + index * 4, IntType), {{index, number(3)}}), number(-1));
}

} // namespace
} // namespace hetcheck
