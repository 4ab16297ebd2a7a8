// Runs a rung of the solver's ladder on a copy of its query, so that the result can be cached.
#pragma once

#include "Query.h"
#include "hetcheck/Symbolic/SolverCache.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace hetcheck::symbolic {

struct RungResult {
  Solution solution;
  /// In Budget's units. A result from the cache has as much as it had when it was new.
  std::uint64_t work = 0;
};

enum class Rung : std::uint8_t { Search, Trials, Smt };

/// What `run` gives must depend on nothing but its argument, `rung` and `settings`.
RungResult runCached(const Query &query, Rung rung, std::vector<Int> settings, SolverCache &cache,
                     llvm::function_ref<RungResult(const Query &)> run);

} // namespace hetcheck::symbolic
