// The algebraic searches of one solver. A short one shares its lemmas with those that follow. A
// long one starts afresh, so that its result can be cached and its terms freed.
#pragma once

#include "Splitter.h"

namespace hetcheck::symbolic {

inline constexpr Strategy Proof{.maxGuesses = 4};

class Searches {
public:
  Searches(Traits sizeTraits, SolverCache &cache);
  Searches(const Searches &) = delete;
  Searches &operator=(const Searches &) = delete;

  /// Gives up after `units` of work.
  Solution run(const Query &query, const Strategy &strategy, std::uint64_t units);
  std::uint64_t work() const { return work_; }

private:
  Solution runInPlace(const Query &query, const Strategy &strategy, Budget &budget);

  Traits sizeTraits_;
  SolverCache &cache_;
  Splitter splitter_;
  std::uint64_t work_ = 0;
};

} // namespace hetcheck::symbolic
