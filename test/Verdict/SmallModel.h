// One launch of one block of 64 threads, with two sizes that an unseen caller gives.
#pragma once

#include "hetcheck/Symbolic/SolverCache.h"
#include "hetcheck/Verdict/Judge.h"

#include <gtest/gtest.h>

namespace hetcheck {

class SmallModel : public testing::Test {
protected:
  SmallModel() {
    program.kernels.push_back({"kernel"});
    program.runs.push_back({.entry = "run", .endLaunch = 1});
    launch.site = &program.sites.emplace_back();
    launch.hostGuard = launch.facts = number(1);
    launch.blockSize = {number(64), number(1), number(1)};
    launch.gridSize = {number(1), number(1), number(1)};
    launch.localId = {thread, number(0), number(0)};
    launch.groupId = {number(0), number(0), number(0)};
    launch.arguments = {{"width", width}, {"pitch", pitch}};
  }

  Term number(Int value) { return program.terms.constant(value); }
  Term size(std::string name) {
    return program.terms.symbol(std::move(name), {0, MaxGridSize}, trait::Input);
  }
  Access &addLoad(Term index) {
    Access &load = launch.accesses.emplace_back();
    load.guard = always;
    load.offset = index;
    load.size = number(1);
    load.clocks.fill(number(0));
    return load;
  }
  /// The counter of a loop of 100 rounds.
  Term addLoop() {
    const Term counter = program.terms.symbol("row", {0, 99}, trait::Counter);
    addLoad(counter).counters = {counter};
    return counter;
  }
  /// An element of an array that the kernel only reads.
  Term elementOf(std::string array, Term index) {
    const Declaration &contents =
        program.terms.function(std::move(array), {-MaxGridSize, MaxGridSize}, trait::Data);
    Access &load = addLoad(index);
    load.value = program.terms.apply(contents, std::array{index});
    return load.value;
  }

  /// Two threads that pass `guard` store to one `index`.
  Fault overlapOf(Term index, Term guard) {
    Pair pair(context, launch, Pair::Kind::SameGroup);
    const Overlap overlap{index - pair.second(index), number(1), number(1)};
    return {.run = &program.runs.front(),
            .launch = &launch,
            .reached = both(pair.exists(), both(guard, pair.second(guard))),
            .bad = overlap.holds(),
            .overlap = overlap,
            .alive = both(pair.exists(), guard),
            .ids = trait::Item};
  }
  Ruling judgeStore(Term index, Term guard) { return judge(context, overlapOf(index, guard)); }

  Program program;
  Launch &launch = program.launches.emplace_back();
  SolverCache cache;
  Context context{program, cache};
  Term thread = program.terms.symbol("thread", {0, 63}, trait::Item);
  Term width = size("width"), pitch = size("pitch");
  Term always = number(1);
};

} // namespace hetcheck
