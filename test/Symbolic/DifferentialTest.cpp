// The simplifier and the solver against brute force. HETCHECK_TEST_SEEDS=N runs N seeds.
#include "RandomTerms.h"
#include "hetcheck/Symbolic/Solver.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

namespace hetcheck {
namespace {

unsigned seedCount() {
  const char *text = std::getenv("HETCHECK_TEST_SEEDS");
  return text ? std::strtoul(text, nullptr, 10) : 150;
}

testing::AssertionResult agreesAt(const Tabulated &expected, std::size_t point,
                                  const Valuation &valuation) {
  const Int value = expected.values[point];
  const Interval range = expected.term.range();
  if (valuation(expected.term) == value && range.low <= value && value <= range.high)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << toString(expected.term) << " should be " << toString(value) << " at point " << point
         << ", and its range is " << toString(range.low) << " to " << toString(range.high);
}

TEST(Differential, TermsKeepTheirValues) {
  for (unsigned seed = 0; seed < seedCount(); ++seed) {
    Terms terms;
    RandomTerms random(terms, seed);
    std::vector<Tabulated> samples;
    samples.reserve(24);
    while (samples.size() < 24) samples.push_back(random.integer(1 + int(samples.size() % 4)));
    const Tabulated fact = random.condition(2);
    std::vector<Tabulated> simplified = samples;
    for (Tabulated &sample : simplified) sample.term = assuming(sample.term, fact.term);

    for (std::size_t point = seed % 7; point < random.pointCount(); point += 7) {
      const Valuation valuation = random.valuationAt(point);
      for (const Tabulated &sample : fact.values[point] == 0 ? samples : simplified)
        ASSERT_TRUE(agreesAt(sample, point, valuation)) << "seed " << seed;
    }
  }
}

/// Conjoins conditions until no point is left, so that each formula is nearer to the edge.
TEST(Differential, AnswersMatchBruteForce) {
  unsigned decided = 0;
  unsigned asked = 0;
  for (unsigned seed = 0; seed < seedCount(); ++seed) {
    Terms terms;
    Solver solver(terms, RandomTerms::SizeTrait);
    RandomTerms random(terms, seed);
    Term formula = random.domain();
    std::vector<bool> holds(random.pointCount(), true);
    for (int round = 0; round < 12; ++round) {
      const Tabulated next = random.condition(1 + round % 3);
      std::vector<bool> after = holds;
      for (std::size_t point = 0; point < after.size(); ++point)
        after[point] = holds[point] && next.values[point] != 0;
      const bool isSatisfiable = std::ranges::count(after, true) != 0;
      const Term query = both(formula, next.term);
      const Answer quick = solver.decide(query);
      ASSERT_TRUE(quick != (isSatisfiable ? Answer::Unsat : Answer::Sat) ||
                  (!isSatisfiable && RandomTerms::hasFunction(query)))
          << "seed " << seed << ": " << toString(query);
      const Solution solution = solver.solve(query);
      ASSERT_FALSE(isSatisfiable && solution.answer == Answer::Unsat)
          << "seed " << seed << ": " << toString(query);
      if (solution.answer == Answer::Sat) {
        const std::optional<std::size_t> point = random.pointOf(solution.witness);
        ASSERT_TRUE(point && solution.witness(query) == 1 &&
                    (after[*point] || RandomTerms::hasFunction(query)))
            << "seed " << seed << ": " << toString(query);
      }
      ++asked;
      decided += solution.answer != Answer::Unknown;
      if (!isSatisfiable) continue;
      formula = query;
      holds = after;
    }
  }
  EXPECT_GT(decided, asked * 0.97);
}

/// The first two symbols are a work-item's coordinates, and the others are sizes.
TEST(Differential, CollisionsMatchBruteForce) {
  for (unsigned seed = 0; seed < seedCount(); ++seed) {
    Terms terms;
    Solver solver(terms, RandomTerms::SizeTrait);
    RandomTerms random(terms, seed);
    const std::vector<Tabulated> &symbols = random.symbols();
    TermMap<Term> twins;
    Term distinct = terms.constant(0);
    for (const Term id : {symbols[0].term, symbols[1].term}) {
      twins[id] = terms.symbol(id.declaration().name + "'", id.range(), id.traits());
      distinct = either(distinct, ne(id, twins[id]));
    }
    for (int round = 0; round < 4; ++round) {
      const std::array digits{random.integer(round), random.integer(1), random.integer(round)};
      const Tabulated guard = random.condition(1);
      const Term index = digits[0].term * digits[1].term + digits[2].term;
      std::set<std::array<Int, 3>> touched;
      bool collides = false;
      for (std::size_t p = 0; p < random.pointCount(); ++p) {
        const Int value = digits[0].values[p] * digits[1].values[p] + digits[2].values[p];
        if (guard.values[p] != 0)
          collides |= !touched.insert({symbols[2].values[p], symbols[3].values[p], value}).second;
      }
      const Term runs = both(random.domain(), guard.term);
      const Term query = both(both(runs, substitute(runs, twins)),
                              both(distinct, eq(index, substitute(index, twins))));
      const Answer answer = solver.solve(query).answer;
      if (!collides && RandomTerms::hasFunction(query)) continue;
      ASSERT_NE(answer, collides ? Answer::Unsat : Answer::Sat)
          << "seed " << seed << ": " << toString(query);
    }
  }
}

} // namespace
} // namespace hetcheck
