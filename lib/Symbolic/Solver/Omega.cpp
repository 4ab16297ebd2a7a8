#include "Omega.h"

namespace hetcheck::symbolic {
namespace {

using Entry = LinearSystem::Entry;

// Past these limits rows are dropped and gaps left open, which can only lose a refutation.
constexpr std::size_t MaxRows = 400;
constexpr Int MaxSplinters = 40;
constexpr unsigned MaxNestedGaps = 8;
/// How many more rows it is worth making in order to eliminate a column exactly.
constexpr int InexactPenalty = 40;

Int coefficientOf(std::span<const Entry> entries, std::uint32_t column) {
  const auto found = std::ranges::find(entries, column, &Entry::column);
  return found == entries.end() ? 0 : found->coefficient;
}

/// Sets `result` to j * a + k * b. False if a coefficient grows too large.
bool combine(std::span<const Entry> a, Int j, std::span<const Entry> b, Int k,
             std::vector<Entry> &result) {
  result.clear();
  auto left = a.begin();
  auto right = b.begin();
  while (left != a.end() || right != b.end()) {
    const std::uint32_t column = std::min(left == a.end() ? UINT32_MAX : left->column,
                                          right == b.end() ? UINT32_MAX : right->column);
    const Int x = left != a.end() && left->column == column ? times(left++->coefficient, j) : 0;
    const Int y = right != b.end() && right->column == column ? times(right++->coefficient, k) : 0;
    if (!isSafe(x) || !isSafe(y) || !isSafe(x + y)) return false;
    if (x + y != 0) result.push_back({x + y, column});
  }
  return true;
}

Int valueAt(std::span<const Entry> entries, const std::vector<Int> &point) {
  Int total = 0;
  for (const auto &[k, column] : entries) total += times(k, point[column]);
  return total;
}

} // namespace

void Limits::tighten(const Limits &other) {
  if (other.values.low > values.low ||
      (other.values.low == values.low && other.lowReasons < lowReasons)) {
    values.low = other.values.low;
    lowReasons = other.lowReasons;
  }
  if (other.values.high < values.high ||
      (other.values.high == values.high && other.highReasons < highReasons)) {
    values.high = other.values.high;
    highReasons = other.highReasons;
  }
}

Limits Limits::shifted(Int offset, Reasons because) const {
  if (!isSafe(offset)) return {};
  return {plus(values, {offset, offset}), lowReasons | because, highReasons | because};
}

Limits Limits::scaled(Int k) const {
  return k > 0 ? Limits{times(values, k), lowReasons, highReasons}
               : Limits{times(values, k), highReasons, lowReasons};
}

Limits Limits::divided(Int k) const {
  if (k < 0) return scaled(-1).divided(-k);
  return {{hasLow(values) ? quotientUp(values.low, k) : -Unbounded,
           hasHigh(values) ? quotientOf(values.high, k) : Unbounded},
          lowReasons,
          highReasons};
}

void LinearSystem::refute(Reasons reasons) {
  // The refutation that rests on the earliest splits cuts off the most.
  refutation_ = std::min(reasons, refutation_.value_or(reasons));
}

void LinearSystem::bound(std::uint32_t column, const Limits &limits) {
  Limits &known = bounds_[column];
  known.tighten(limits);
  if (isEmpty(known.values)) refute(known.reasons());
  hasNewFixedColumn_ |= known.isPoint();
}

/// False if nothing is left.
bool LinearSystem::dropFixedColumns(std::vector<Entry> &entries, Limits &limits) const {
  std::erase_if(entries, [&](const Entry &entry) {
    const Limits &known = bounds_[entry.column];
    if (!known.isPoint()) return false;
    limits = limits.shifted(times(-entry.coefficient, known.values.low), known.reasons());
    return true;
  });
  return !entries.empty();
}

/// Refutes a limit that the columns' bounds rule out, and drops one that they imply.
void LinearSystem::weighAgainstBounds(std::span<const Entry> entries, Limits &limits) {
  Limits reach{{0, 0}};
  for (const auto &[k, column] : entries) {
    const Limits part = bounds_[column].scaled(k);
    reach = {plus(reach.values, part.values), reach.lowReasons | part.lowReasons,
             reach.highReasons | part.highReasons};
    if (!hasLow(reach.values) && !hasHigh(reach.values)) return;
  }
  if (reach.values.low > limits.values.high) refute(reach.lowReasons | limits.highReasons);
  if (reach.values.high < limits.values.low) refute(reach.highReasons | limits.lowReasons);
  if (limits.isPoint()) return;
  if (reach.values.low >= limits.values.low) limits.values.low = -Unbounded;
  if (reach.values.high <= limits.values.high) limits.values.high = Unbounded;
}

void LinearSystem::require(std::vector<Entry> &entries, Limits limits) {
  budget_->spendSteps(10 + 4 * entries.size() + rows_.size() / 8);
  if (!dropFixedColumns(entries, limits)) {
    if (limits.values.low > 0) refute(limits.lowReasons);
    if (limits.values.high < 0) refute(limits.highReasons);
    return;
  }
  Int content = 0;
  for (const Entry &entry : entries) content = gcd(content, entry.coefficient);
  if (entries[0].coefficient < 0) content = -content;
  if (content != 1) {
    limits = limits.divided(content);
    for (Entry &entry : entries)
      entry.coefficient =
          content == -1 ? -entry.coefficient : quotientOf(entry.coefficient, content);
  }
  if (isEmpty(limits.values)) return refute(limits.reasons());
  if (entries.size() == 1) return bound(entries[0].column, limits);

  std::uint64_t hash = 0;
  for (const auto &[k, column] : entries)
    hash = (std::rotl(hash, 17) ^ (std::uint64_t(k) * 4099 + column)) * 0x9E3779B97F4A7C15ULL;
  for (Row &row : rows_) {
    if (row.hash != hash || !std::ranges::equal(row.entries, entries)) continue;
    row.limits.tighten(limits);
    if (isEmpty(row.limits.values)) refute(row.limits.reasons());
    return;
  }
  weighAgainstBounds(entries, limits);
  if (rows_.size() >= MaxRows || (!hasLow(limits.values) && !hasHigh(limits.values))) return;
  Entry *kept = std::pmr::polymorphic_allocator<Entry>(arena_).allocate(entries.size());
  std::ranges::copy(entries, kept);
  rows_.push_back({{kept, entries.size()}, limits, hash});
}

/// The rows that hold `column`, its bounds among them, which all leave the system.
std::vector<LinearSystem::Row> LinearSystem::takeRowsWith(std::uint32_t column) {
  std::vector<Row> taken;
  taken.reserve(8);
  budget_->spendSteps(20 + rows_.size());
  std::erase_if(rows_, [&](const Row &row) {
    const bool holdsColumn = coefficientOf(row.entries, column) != 0;
    if (holdsColumn) taken.push_back(row);
    return holdsColumn;
  });
  const Entry *alone =
      std::pmr::polymorphic_allocator<>(arena_).new_object<Entry>(Entry{1, column});
  taken.push_back({{alone, 1}, std::exchange(bounds_[column], {})});
  return taken;
}

bool LinearSystem::reviseRowsWithFixedColumns() {
  if (!std::exchange(hasNewFixedColumn_, false)) return false;
  std::vector<Row> stale;
  std::erase_if(rows_, [&](const Row &row) {
    const bool isStale = std::ranges::any_of(
        row.entries, [&](const Entry &entry) { return bounds_[entry.column].isPoint(); });
    if (isStale) stale.push_back(row);
    return isStale;
  });
  std::vector<Entry> entries;
  for (const Row &row : stale) {
    entries.assign(row.entries.begin(), row.entries.end());
    require(entries, row.limits);
  }
  return true;
}

/// Solves an equality for a column of coefficient 1. If there is none, takes one step of Euclid's
/// algorithm towards one, by a change of variable that keeps the column's number.
std::optional<LinearSystem::Step> LinearSystem::substituteEquality() {
  Row equality;
  Entry pivot{};
  // Columns with few values, such as remainders, are the ones to keep: their bounds stay bounds.
  const auto rank = [&](const Entry &entry) {
    const Interval values = bounds_[entry.column].values;
    return std::tuple(magnitude(entry.coefficient), entry.column >= firstKept_,
                      values.low - values.high);
  };
  for (const Row &row : rows_) {
    if (!row.limits.isPoint()) continue;
    for (const Entry &entry : row.entries) {
      if (!equality.entries.empty() && rank(entry) > rank(pivot)) continue;
      pivot = entry;
      equality = row;
    }
  }
  if (equality.entries.empty()) return std::nullopt;

  const auto [k, column] = pivot;
  const bool isUnit = magnitude(k) == 1;
  const Reasons reasons = isUnit ? equality.limits.reasons() : 0;
  // The old value of the column is its new value plus `change` plus the offset.
  std::vector<Entry> change;
  for (const Entry &entry : equality.entries) {
    const Int multiple = quotientOf(2 * entry.coefficient + k, 2 * k);
    if (multiple != 0 && (isUnit || entry.column != column))
      change.push_back({-multiple, entry.column});
  }
  const Int offset = quotientOf(equality.limits.values.low, k);
  std::vector<Entry> entries;
  for (const Row &row : takeRowsWith(column)) {
    const Int weight = coefficientOf(row.entries, column);
    if (combine(row.entries, 1, change, weight, entries))
      require(entries, row.limits.shifted(times(-weight, offset), reasons));
  }
  return Step{column, std::move(change), offset, true};
}

LinearSystem::Pick LinearSystem::pickColumn() const {
  struct Count {
    int lower = 0;
    int upper = 0;
    bool hasWideLower = false;
    bool hasWideUpper = false;
  };
  std::vector<Count> counts(bounds_.size());
  for (const Row &row : rows_) {
    budget_->spendSteps(row.entries.size());
    const bool low = hasLow(row.limits.values);
    const bool high = hasHigh(row.limits.values);
    for (const auto &[k, column] : row.entries) {
      const bool limitsBelow = k > 0 ? low : high;
      const bool limitsAbove = k > 0 ? high : low;
      Count &count = counts[column];
      count.lower += limitsBelow;
      count.upper += limitsAbove;
      count.hasWideLower |= limitsBelow && magnitude(k) != 1;
      count.hasWideUpper |= limitsAbove && magnitude(k) != 1;
    }
  }
  Pick best{};
  int leastCost = INT32_MAX;
  for (std::uint32_t column = 0; column < counts.size(); ++column) {
    const Count &count = counts[column];
    if (count.lower + count.upper == 0) continue;
    const int lower = count.lower + hasLow(bounds_[column].values);
    const int upper = count.upper + hasHigh(bounds_[column].values);
    const bool isExact = !count.hasWideLower || !count.hasWideUpper;
    const int cost = lower * upper - lower - upper + (isExact ? 0 : InexactPenalty);
    if (cost > leastCost) continue;
    leastCost = cost;
    best = {column, isExact};
  }
  return best;
}

/// Requires that there is room for the eliminated column between the two, and `slack` more.
void LinearSystem::requireCombination(const Half &lower, const Half &upper, Int slack) {
  const Int common = slack == 0 ? gcd(lower.weight, upper.weight) : 1;
  const Int j = quotientOf(upper.weight, common);
  const Int k = quotientOf(lower.weight, common);
  const Int x = times(lower.least, j);
  const Int y = times(upper.least, k);
  if (isSafe(x) && isSafe(y) && isSafe(x + y + slack) &&
      combine(lower.entries, j * lower.sign, upper.entries, k * upper.sign, scratch_))
    require(scratch_, {{x + y + slack, Unbounded}, lower.reasons | upper.reasons});
}

LinearSystem::Step LinearSystem::eliminate(std::uint32_t column) {
  Step step{column};
  for (const Row &row : takeRowsWith(column)) {
    const Int k = coefficientOf(row.entries, column);
    const Interval values = row.limits.values;
    const Int width = hasLow(values) && hasHigh(values) ? values.high - values.low : Unbounded;
    if (hasLow(values))
      (k > 0 ? step.lower : step.upper)
          .push_back({row.entries, 1, values.low, row.limits.lowReasons, magnitude(k), width,
                      row.limits.highReasons});
    if (hasHigh(values))
      (k > 0 ? step.upper : step.lower)
          .push_back({row.entries, -1, -values.high, row.limits.highReasons, magnitude(k), width,
                      row.limits.lowReasons});
  }
  for (const Half &lower : step.lower)
    for (const Half &upper : step.upper)
      if (lower.entries.data() != upper.entries.data() && !refutation_ && !budget_->isSpent())
        requireCombination(lower, upper, 0);
  return step;
}

/// Gives the step's column its value. If no integer fits, returns the two limits that leave none.
std::optional<std::pair<LinearSystem::Half, LinearSystem::Half>>
LinearSystem::assign(const Step &step, std::vector<Int> &point) {
  Int &value = point[step.column];
  if (step.wasSubstituted) {
    value = nearest({}, value + valueAt(step.sum, point) + step.offset);
    return std::nullopt;
  }
  value = 0;
  const auto tightest = [&](const std::vector<Half> &halves) {
    std::pair<Int, const Half *> result{-Unbounded, nullptr};
    for (const Half &half : halves) {
      const Int least =
          quotientUp(half.least - half.sign * valueAt(half.entries, point), half.weight);
      if (least > result.first) result = {least, &half};
    }
    return result;
  };
  const auto [low, lower] = tightest(step.lower);
  const auto [negatedHigh, upper] = tightest(step.upper);
  value = nearest({}, nearest({low, -negatedHigh}, 0));
  if (low <= -negatedHigh || !lower || !upper) return std::nullopt;
  return std::pair(*lower, *upper);
}

/// Either the two limits are so far apart that an integer must fit, or the column is close to one.
LinearSystem::Outcome LinearSystem::closeGap(const Half &lower, const Half &upper,
                                             Outcome nearMiss) const {
  const Int slack = times(lower.weight - 1, upper.weight - 1);
  if (slack == 0 || !isSafe(slack) || gapsClosed_ == MaxNestedGaps) return nearMiss;
  const auto lastSplinter = [&](const Half &own, const Half &other) {
    return std::min(own.width, quotientOf(slack - 1, other.weight));
  };
  const bool isLowerCloser = lastSplinter(lower, upper) <= lastSplinter(upper, lower);
  const Half &near = isLowerCloser ? lower : upper;
  const Int last = lastSplinter(near, isLowerCloser ? upper : lower);
  // The splinters of a narrow row cover all of it.
  const bool coversRow = last == near.width;
  Reasons reasons = lower.reasons | upper.reasons | (coversRow ? near.widthReasons : 0);
  for (Int splinter = coversRow ? 0 : -1; splinter <= last; ++splinter) {
    if (splinter == MaxSplinters || budget_->isSpent()) return nearMiss;
    budget_->spendSteps(bounds_.size() + rows_.size());
    LinearSystem narrower = *this;
    ++narrower.gapsClosed_;
    if (splinter < 0) {
      narrower.requireCombination(lower, upper, slack);
    } else {
      std::vector<Entry> entries(near.entries.begin(), near.entries.end());
      narrower.require(entries, {exactly(near.sign * (near.least + splinter))});
    }
    Outcome outcome = std::move(narrower).solve();
    if (!outcome.isRefuted) return outcome;
    reasons |= outcome.reasons;
  }
  return {true, reasons};
}

LinearSystem::Outcome LinearSystem::eliminateInexactly(std::uint32_t column) const {
  budget_->spendSteps(bounds_.size() + rows_.size());
  LinearSystem shadow = *this;
  const Step step = shadow.eliminate(column);
  Outcome outcome = std::move(shadow).solve();
  if (outcome.isRefuted) return outcome;
  const auto gap = assign(step, outcome.point);
  return gap ? closeGap(gap->first, gap->second, std::move(outcome)) : outcome;
}

LinearSystem::Outcome LinearSystem::solve() && {
  std::vector<Step> steps;
  steps.reserve(bounds_.size());
  std::optional<Outcome> outcome;
  while (!outcome) {
    if (refutation_) {
      outcome = {true, *refutation_};
    } else if (rows_.empty() || budget_->isSpent()) {
      outcome.emplace().point.reserve(bounds_.size());
      for (const Limits &limits : bounds_) outcome->point.push_back(nearest(limits.values, 0));
    } else if (reviseRowsWithFixedColumns()) {
      continue;
    } else if (std::optional<Step> step = substituteEquality()) {
      steps.push_back(std::move(*step));
    } else if (const Pick pick = pickColumn(); pick.isExact) {
      steps.push_back(eliminate(pick.column));
    } else {
      outcome = eliminateInexactly(pick.column);
    }
  }
  for (; !steps.empty() && !outcome->isRefuted; steps.pop_back())
    assign(steps.back(), outcome->point);
  return std::move(*outcome);
}

} // namespace hetcheck::symbolic
