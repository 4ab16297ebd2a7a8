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
  /// The function's value at every point that was not set.
  void setElsewhere(const Declaration &function, Int value);

  /// Nothing if the result depends on a value that was not set, overflows, or needs an Iterate or
  /// Trips to run too long. Unknown parts that cannot matter (`0 && x`, `0 * x`, the other arm of
  /// an Ite) are passed over. Results are remembered until the next `set`.
  std::optional<Int> operator()(Term term) const;

  /// What was set, by the id of the function and the arguments.
  using Points = std::map<std::pair<std::uint32_t, std::vector<Int>>, Int>;
  const Points &points() const { return points_; }

  /// How many nodes have been evaluated so far.
  std::uint64_t work() const { return work_; }

private:
  friend class Evaluation;
  /// A symbol's value, or a result that stands while its epoch does.
  struct Slot {
    Int value = 0;
    std::uint64_t epoch = 0;
    std::uint32_t key = 0; ///< the term's id plus one; 0 in a free slot
    bool known = false;
  };
  Slot &slot(Term term) const;
  /// Where a key is, or else would go.
  Slot &placeOf(std::uint32_t key) const;
  Slot &addSlot(std::uint32_t key) const;
  void forget();

  mutable std::vector<Slot> slots_; ///< open addressing; the size is a power of two
  mutable std::size_t used_ = 0;
  Points points_;
  std::map<std::uint32_t, Int> elsewhere_;
  std::uint64_t epoch_ = 1;
  /// Like `epoch_`, for terms that hold a bound variable: it also moves with each step of a loop.
  mutable std::uint64_t loopEpoch_ = 1;
  mutable std::uint64_t work_ = 0;
};

} // namespace hetcheck
