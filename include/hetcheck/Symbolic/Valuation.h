// Concrete evaluation of terms: how a witness is replayed and how work-items are enumerated.
#pragma once

#include "hetcheck/Symbolic/Term.h"

#include <map>

namespace hetcheck {

/// Values for some symbols and for some points of uninterpreted functions.
class Valuation {
public:
  /// Cheap enough to call in the innermost loop of an enumeration.
  void set(Term symbol, Int value);
  void unset(Term symbol);
  void set(const Declaration &function, std::vector<Int> arguments, Int value);

  /// Nothing if the result depends on a value that was not set, overflows, or needs an Iterate or
  /// Trips to run too long. Unknown parts that cannot matter (`0 && x`, `0 * x`, the other arm of
  /// an Ite) are passed over. Results are remembered until the next `set`.
  std::optional<Int> operator()(Term term) const;

private:
  struct Remembered {
    Int value = 0;
    std::uint64_t epoch = 0;
    bool known = false;
  };
  friend class Evaluation;
  mutable std::unordered_map<std::uint32_t, Int> symbols_;
  std::map<std::pair<std::uint32_t, std::vector<Int>>, Int> points_;
  mutable std::unordered_map<std::uint32_t, Remembered> remembered_;
  mutable std::uint64_t epoch_ = 1;
};

} // namespace hetcheck
