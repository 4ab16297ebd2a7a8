// Random terms over a few symbols, each with its value at every point worked out by plain C++.
#pragma once

#include "hetcheck/Symbolic/Valuation.h"

#include <random>

namespace hetcheck {

struct Tabulated {
  Term term;
  std::vector<Int> values; ///< one for each point
};

class RandomTerms {
public:
  RandomTerms(Terms &terms, unsigned seed);

  Tabulated integer(int depth);
  Tabulated condition(int depth);

  std::size_t pointCount() const { return symbols_[0].values.size(); }
  /// The first symbol changes from each point to the next, and the last one least often.
  const std::vector<Tabulated> &symbols() const { return symbols_; }
  /// Keeps symbols to the points, as some are declared with a far wider range.
  Term domain() const { return domain_; }
  Valuation valuationAt(std::size_t point) const;
  /// The point that `valuation` puts the symbols at, if any.
  std::optional<std::size_t> pointOf(const Valuation &valuation) const;
  /// Whether a term holds the function, which the tables give just one meaning.
  static bool hasFunction(Term term) { return term.has(FunctionTrait); }

  static constexpr Traits SizeTrait = 1;

private:
  static constexpr Traits FunctionTrait = 2;

  int below(int count) { return int(random_() % unsigned(count)); }
  Tabulated constant(Int value);
  Tabulated leaf();
  Tabulated fresh(int depth);
  Tabulated bitOperation(const Tabulated &a, const Tabulated &b);
  Tabulated iteration(const Tabulated &initial, const Tabulated &other);
  Tabulated tripCount(const Tabulated &limit);

  Terms &terms_;
  std::mt19937 random_;
  std::vector<Tabulated> symbols_;
  /// Earlier results, used again so that formulas have the repeated parts that lemmas need.
  std::vector<Tabulated> made_;
  const Declaration &function_;
  Term domain_;
  /// How many kinds of operator are in use; the later kinds are the rarer in programs.
  int kinds_;
};

} // namespace hetcheck
