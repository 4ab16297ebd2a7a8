#include "hetcheck/Symbolic/SolverCache.h"

#include "hetcheck/Symbolic/Solver.h"

#include <gtest/gtest.h>

#include <tuple>

namespace hetcheck {
namespace {

constexpr Traits Size = 1;

struct Outcome {
  Answer answer;
  std::uint64_t work;
  std::vector<std::optional<Int>> witness;
  bool operator==(const Outcome &) const = default;
};

struct Program {
  std::string prefix;
  /// How far the last index runs past its extent.
  Int excess = 0;
  bool hasOtherCode = false;
};

/// Whether two elements of an array of five axes are one, where some extents are read from a table.
Outcome collide(const Program &program, SolverCache &cache) {
  Terms terms;
  if (program.hasOtherCode) std::ignore = terms.symbol("other", {}, Size) * 7 + 1;
  const Declaration &table = terms.function(program.prefix + "table", {1, 1000}, Size);
  std::vector<Term> unknowns;
  Term inside = terms.constant(1);
  Term differ = terms.constant(0);
  Term gap = terms.constant(0);
  for (Int axis = 0; axis < 5; ++axis) {
    const Term size = terms.symbol(program.prefix + "size", {1, 1000}, Size);
    const Term extent = axis % 2 == 0 ? size : terms.apply(table, {&size, 1});
    const Term first = terms.symbol(program.prefix + "i", {0, 1000}, 0);
    const Term second = terms.symbol(program.prefix + "j", {0, 1000}, 0);
    const Term limit = extent + (axis == 4 ? program.excess : 0);
    inside = both(inside, both(lt(first, limit), lt(second, limit)));
    differ = either(differ, ne(first, second));
    gap = gap * extent + first - second;
    unknowns.insert(unknowns.end(), {extent, first, second});
  }
  const Term query = both(both(inside, differ), negation(gap));
  Solver solver(terms, Size, &cache);
  const Solution solution = solver.solve(query);
  EXPECT_EQ(solution.answer == Answer::Sat, solution.witness(query) == 1);
  Outcome outcome{solution.answer, solver.work()};
  for (const Term unknown : unknowns) outcome.witness.push_back(solution.witness(unknown));
  return outcome;
}

class CachedQuery : public testing::TestWithParam<Int> {};

TEST_P(CachedQuery, HasTheSameOutcomeInAnotherProgram) {
  SolverCache first;
  const Outcome expected = collide({"a", GetParam()}, first);
  EXPECT_EQ(expected.answer, GetParam() == 0 ? Answer::Unsat : Answer::Sat);
  const std::string saved = first.save();
  ASSERT_NE(saved, "");

  SolverCache second;
  second.load(saved);
  EXPECT_EQ(collide({"b", GetParam(), true}, second), expected);
  EXPECT_EQ(second.save(), "") << "nothing is searched again";
}

TEST_P(CachedQuery, IsNotTakenForOneThatDiffers) {
  SolverCache shared;
  SolverCache empty;
  collide({"a", 1 - GetParam()}, shared);
  EXPECT_EQ(collide({"a", GetParam()}, shared), collide({"a", GetParam()}, empty));
}

INSTANTIATE_TEST_SUITE_P(Excess, CachedQuery, testing::Values(0, 1));

TEST(SolverCache, SavesWhatAFileUsed) {
  SolverCache cache;
  cache.add({1, 1}, "of both files");
  cache.add({2, 2}, "of the first file");
  cache.save();
  ASSERT_NE(cache.find({1, 1}), nullptr);

  SolverCache later;
  later.load(cache.save());
  ASSERT_NE(later.find({1, 1}), nullptr);
  EXPECT_EQ(*later.find({1, 1}), "of both files");
  EXPECT_EQ(later.find({2, 2}), nullptr);
}

TEST(SolverCache, DoesNotGrowWithEveryEdit) {
  std::string saved;
  std::vector<std::size_t> sizes;
  for (std::uint64_t edit = 0; edit < 8; ++edit) {
    SolverCache cache;
    cache.load(saved);
    for (std::uint64_t query = 0; query < 1000; ++query) cache.add({edit, query}, "result");
    saved = cache.save();
    sizes.push_back(saved.size());
  }
  EXPECT_GT(sizes[1], sizes[0]);
  EXPECT_EQ(sizes[7], sizes[6]);
}

} // namespace
} // namespace hetcheck
