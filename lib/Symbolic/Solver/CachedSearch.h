// Runs the searches of the solver. A short one shares its lemmas with those that follow. A long one
// starts afresh on a copy of its query, so that its result can be cached and its terms freed.
#pragma once

#include "Splitter.h"
#include "hetcheck/Symbolic/SolverCache.h"

namespace hetcheck::symbolic {

inline constexpr Strategy Proof{.maxGuesses = 4};

class QueryShape;

class CachedSearch {
public:
  CachedSearch(Traits sizeTraits, SolverCache &cache);
  CachedSearch(const CachedSearch &) = delete;
  CachedSearch &operator=(const CachedSearch &) = delete;

  /// Gives up after `units` of work.
  Solution run(const Query &query, const Strategy &strategy, std::uint64_t units);
  /// A result from the cache counts as much as it did when it was new.
  std::uint64_t work() const { return work_; }

private:
  Solution runInPlace(const Query &query, const Strategy &strategy, Budget &budget);
  /// The answer, the work and the values of a witness.
  std::vector<Int> runOnCopy(const QueryShape &shape, const Strategy &strategy,
                             std::uint64_t units) const;

  Traits sizeTraits_;
  SolverCache &cache_;
  Splitter splitter_;
  std::uint64_t work_ = 0;
};

} // namespace hetcheck::symbolic
