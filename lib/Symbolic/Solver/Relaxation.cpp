#include "Relaxation.h"

#include "Conditions.h"

namespace hetcheck::symbolic {
namespace {

constexpr Int FarBound = Int(1) << 20;
/// Below this depth of And and Or, a model leaves a condition to its valuation, which shares work.
constexpr int MaxConditionDepth = 3;

/// Limits on a sum of three multiples. It is not built as a term, which would simplify it away.
struct Definition {
  std::array<Summand, 3> parts;
  Interval values;
};

bool hasConstantDivisor(Term atom, Op op) {
  return atom.op() == op && atom.operand(1).isConstant() && atom.operand(1).value() > 0;
}

/// Whether the summands of two sums differ by multiples of `modulus`.
bool areCongruent(Term a, Term b, Int modulus) {
  bool result = true;
  for (const Term sum : {a, b})
    forEachSummand(sum, [&](Int, Term monomial) {
      result &= divides(modulus, coefficientIn(a, monomial) - coefficientIn(b, monomial));
    });
  return result;
}

/// Finds the columns of a branch, and writes rows over them.
///
/// A long dividend gets a column of its own, after those of the monomials. The quotients and
/// remainders of one index are then each tied to it by a short row, which eliminates exactly.
class Columns {
public:
  explicit Columns(const Branch &branch) {
    for (const Branch::Fact &fact : branch.facts()) addColumnsOf(fact.subject);
    addPendingColumns();
    // These wait until the dividends that they might share are known.
    while (!remainders_.empty()) {
      for (const Term remainder : std::exchange(remainders_, {})) defineRemainder(remainder);
      addPendingColumns();
    }
  }

  std::size_t columnCount() const { return columns.size() + dividends_.size(); }

  void require(LinearSystem &system, Term subject, const Limits &limits) {
    entries_.clear();
    addEntries(1, subject);
    system.require(entries_, limits);
  }

  void requireDefinitions(LinearSystem &system) {
    for (std::uint32_t i = 0; i < dividends_.size(); ++i) {
      entries_.clear();
      forEachSummand(dividends_[i], [&](Int k, Term monomial) { addEntry(k, index(monomial)); });
      addEntry(-1, columns.size() + i);
      system.require(entries_, {{0, 0}});
    }
    for (const Definition &definition : definitions_) {
      entries_.clear();
      Limits limits{definition.values};
      for (const auto &[k, term] : definition.parts) {
        limits = limits.shifted(times(-k, term.value()));
        addEntries(k, term);
      }
      std::erase_if(entries_, [](const Entry &entry) { return entry.coefficient == 0; });
      if (std::ranges::all_of(entries_, isSafe, &Entry::coefficient))
        system.require(entries_, limits);
    }
  }

  std::vector<Term> columns;

private:
  using Entry = LinearSystem::Entry;

  void addColumnsOf(Term term) {
    forEachSummand(term, [&](Int, Term monomial) { pending_.push_back(monomial); });
  }

  /// Each round adds the columns that those of the last round are made of.
  void addPendingColumns() {
    for (std::vector<Term> fresh; !pending_.empty(); fresh.clear()) {
      std::ranges::sort(pending_, isOlder);
      pending_.erase(std::unique(pending_.begin(), pending_.end()), pending_.end());
      std::ranges::set_difference(pending_, columns, std::back_inserter(fresh), isOlder);
      pending_.clear();
      columns.insert(columns.end(), fresh.begin(), fresh.end());
      std::ranges::sort(columns, isOlder);
      for (const Term column : fresh) addPartsOf(column);
    }
  }

  void define(const Definition &definition) {
    definitions_.push_back(definition);
    for (const Summand &part : definition.parts) addColumnsOf(part.monomial);
  }

  void addDividend(Term sum) {
    if (sum.value() != 0) return;
    dividends_.push_back(sum);
    addColumnsOf(sum);
  }

  void addPartsOf(Term column) {
    if (column.operands().empty()) return;
    Term a = column.operands().front();
    Term b = column.operands().back();
    if (column.op() == Op::Product) {
      pending_.insert(pending_.end(), column.operands().begin(), column.operands().end());
    } else if (hasConstantDivisor(column, Op::Mod)) {
      summandCount(a) > 1 ? remainders_.push_back(column) : defineRemainder(column);
    } else if (hasConstantDivisor(column, Op::Div)) {
      if (summandCount(a) > 1 && dividendLike(a) == dividends_.end()) addDividend(a - a.value());
      define({{{{1, a}, {-b.value(), column}, {0, b}}}, {0, b.value() - 1}});
    } else if (column.op() == Op::Opaque && (a.isConstant() || b.isConstant())) {
      if (a.isConstant()) std::swap(a, b);
      define({{{{b.value(), a}, {-1, column}, {0, b}}}, {0, 0}});
    }
  }

  /// The builder of a remainder shrinks the coefficients of its dividend, which this undoes.
  void defineRemainder(Term remainder) {
    Term a = remainder.operand(0);
    const Term b = remainder.operand(1);
    const auto shared = std::ranges::find_if(
        dividends_, [&](Term dividend) { return areCongruent(a, dividend, b.value()); });
    if (shared != dividends_.end()) a = *shared + a.value();
    define({{{{1, a}, {-b.value(), floorDiv(a, b)}, {-1, remainder}}}, {0, 0}});
  }

  /// The dividend that has the summands of `sum`.
  std::vector<Term>::const_iterator dividendLike(Term sum) const {
    return std::ranges::find_if(dividends_, [&](Term dividend) {
      return dividend.op() == Op::Sum && std::ranges::equal(dividend.operands(), sum.operands()) &&
             std::ranges::equal(dividend.coefficients(), sum.coefficients());
    });
  }

  std::uint32_t index(Term monomial) const {
    return std::ranges::lower_bound(columns, monomial, isOlder) - columns.begin();
  }

  /// A coefficient that has grown too large stays so.
  void addEntry(Int k, std::uint32_t column) {
    auto entry = std::ranges::lower_bound(entries_, column, {}, &Entry::column);
    if (entry == entries_.end() || entry->column != column)
      entry = entries_.insert(entry, {0, column});
    const bool isExact = isSafe(k) && isSafe(entry->coefficient);
    entry->coefficient = isExact ? entry->coefficient + k : Unbounded;
  }

  /// Leaves out the constant of `term`.
  void addEntries(Int scale, Term term) {
    const auto dividend = term.op() == Op::Sum ? dividendLike(term) : dividends_.cend();
    if (dividend != dividends_.cend())
      return addEntry(scale, columns.size() + (dividend - dividends_.cbegin()));
    forEachSummand(term, [&](Int k, Term monomial) { addEntry(times(k, scale), index(monomial)); });
  }

  std::vector<Term> pending_;
  std::vector<Term> remainders_;
  std::vector<Term> dividends_;
  std::vector<Definition> definitions_;
  std::vector<Entry> entries_;
};

Interval nearPartOf(Interval range) {
  return {range.low < -FarBound ? -Unbounded : range.low,
          range.high > FarBound ? Unbounded : range.high};
}

} // namespace

Model::Model(std::vector<Term> columns, std::vector<Int> point, const Query &query)
    : columns_(std::move(columns)), point_(std::move(point)) {
  valuation_ = query.valuationFrom([this](Term term) { return find(term); }, columns_);
}

std::optional<Int> Model::find(Term monomial) const {
  const auto found = std::ranges::lower_bound(columns_, monomial, isOlder);
  if (found == columns_.end() || *found != monomial) return std::nullopt;
  return point_[found - columns_.begin()];
}

Int Model::operator()(Term term) const {
  Int total = term.value();
  forEachSummand(term, [&](Int k, Term monomial) {
    std::optional<Int> value = find(monomial);
    if (!value && monomial.op() == Op::Product) {
      value = 1;
      for (const Term factor : monomial.operands()) value = times(*value, (*this)(factor));
    }
    total += times(k, value ? *value : valuation_(monomial).value_or(nearest(monomial.range(), 0)));
  });
  return nearest({}, total);
}

bool Model::satisfies(Term condition, int depth) const {
  if (condition.isConstant()) return !condition.is(0);
  if (condition.op() == Op::Not) return !satisfies(condition.operand(0), depth);
  if (condition.op() == Op::IsZero) return (*this)(condition.operand(0)) == 0;
  if (condition.op() == Op::NonNegative) return (*this)(condition.operand(0)) >= 0;
  if (depth == MaxConditionDepth) return valuation_(condition) == 1;
  const auto partHolds = [&](Term part) { return satisfies(part, depth + 1); };
  return condition.op() == Op::And ? std::ranges::all_of(condition.operands(), partHolds)
                                   : std::ranges::any_of(condition.operands(), partHolds);
}

Relaxed relax(const Branch &branch, const Query &query, TermSet &farBounded, Budget &budget) {
  Columns builder(branch);
  const std::vector<Term> &columns = builder.columns;
  for (;;) {
    budget.spendSteps(200 + 30 * columns.size());
    std::pmr::monotonic_buffer_resource arena(16384);
    LinearSystem system(builder.columnCount(), columns.size(), arena, budget);
    for (std::uint32_t i = 0; i < columns.size(); ++i) {
      const Interval range = columns[i].range();
      system.bound(i, {farBounded.contains(columns[i]) ? range : nearPartOf(range)});
    }
    for (const bool isBound : {true, false})
      for (const Branch::Fact &fact : branch.facts())
        if ((fact.subject.op() != Op::Sum) == isBound)
          builder.require(system, fact.subject, fact.limits);
    builder.requireDefinitions(system);

    LinearSystem::Outcome outcome = std::move(system).solve();
    if (outcome.isRefuted) return {std::nullopt, outcome.reasons};
    const std::size_t before = farBounded.size();
    for (std::size_t i = 0; i < columns.size(); ++i)
      if (!holds(columns[i].range(), outcome.point[i])) farBounded.insert(columns[i]);
    if (farBounded.size() == before || budget.isSpent())
      return {Model(std::move(builder.columns), std::move(outcome.point), query)};
  }
}

} // namespace hetcheck::symbolic
