// Linear constraints over the integers, decided by elimination in the manner of the Omega test.
#pragma once

#include "Query.h"

#include <memory_resource>

namespace hetcheck::symbolic {

/// The case splits that something rests on, one bit for each depth.
using Reasons = std::uint64_t;

/// An interval, and why each end of it holds.
struct Limits {
  Interval values;
  Reasons lowReasons = 0;
  Reasons highReasons = 0;

  Reasons reasons() const { return lowReasons | highReasons; }
  bool isPoint() const { return values.low == values.high; }
  void tighten(const Limits &other);
  /// The limits of x + offset, k * x and x / k, where x has these. The last is for multiples of k.
  Limits shifted(Int offset, Reasons because = 0) const;
  Limits scaled(Int k) const;
  Limits divided(Int k) const;
};

class LinearSystem {
public:
  struct Entry {
    Int coefficient;
    std::uint32_t column;
    bool operator==(const Entry &) const = default;
  };
  struct Outcome {
    bool isRefuted = false;
    Reasons reasons = 0; ///< of a refutation
    /// Otherwise a point near zero. It is a solution unless a limit was met on the way.
    std::vector<Int> point;
  };

  /// Rows are kept in `arena`, and shared by copies of the system.
  /// Equalities are solved for the columns from `firstKept` on only as a last resort.
  LinearSystem(std::size_t columns, std::size_t firstKept, std::pmr::memory_resource &arena,
               Budget &budget)
      : arena_(&arena), budget_(&budget), firstKept_(firstKept), bounds_(columns) {}

  void bound(std::uint32_t column, const Limits &limits);
  /// Limits the sum of `entries`, which are in order of column, and which it uses as scratch space.
  void require(std::vector<Entry> &entries, Limits limits);
  Outcome solve() &&;

private:
  struct Row {
    std::span<const Entry> entries; ///< the first coefficient is positive, and their GCD is 1
    Limits limits;
    std::uint64_t hash = 0;
  };
  /// sign * entries >= least
  struct Half {
    std::span<const Entry> entries;
    Int sign;
    Int least;
    Reasons reasons;
    Int weight; ///< the magnitude of the coefficient of the column being eliminated
    Int width;  ///< how far above `least` the row's other limit is
    Reasons widthReasons;
  };
  /// How to find the value of a column that was taken out.
  struct Step {
    std::uint32_t column;
    std::vector<Entry> sum = {}; ///< with `offset`, what to add to it, if it was substituted
    Int offset = 0;
    bool wasSubstituted = false;
    std::vector<Half> lower = {};
    std::vector<Half> upper = {};
  };
  struct Pick {
    std::uint32_t column;
    bool isExact;
  };

  void refute(Reasons reasons);
  bool dropFixedColumns(std::vector<Entry> &entries, Limits &limits) const;
  void weighAgainstBounds(std::span<const Entry> entries, Limits &limits);
  std::vector<Row> takeRowsWith(std::uint32_t column);
  bool reviseRowsWithFixedColumns();
  std::optional<Step> substituteEquality();
  Pick pickColumn() const;
  Step eliminate(std::uint32_t column);
  void requireCombination(const Half &lower, const Half &upper, Int slack);
  Outcome eliminateInexactly(std::uint32_t column) const;
  Outcome closeGap(const Half &lower, const Half &upper, Outcome nearMiss) const;
  static std::optional<std::pair<Half, Half>> assign(const Step &step, std::vector<Int> &point);

  std::pmr::memory_resource *arena_;
  Budget *budget_;
  std::size_t firstKept_;
  std::vector<Limits> bounds_;
  std::vector<Row> rows_;
  std::vector<Entry> scratch_;
  std::optional<Reasons> refutation_;
  unsigned gapsClosed_ = 0;
  bool hasNewFixedColumn_ = false;
};

} // namespace hetcheck::symbolic
