#include "Relaxation.h"

#include "Conditions.h"

namespace hetcheck::symbolic {
namespace {

constexpr Int FarBound = Int(1) << 20;
/// Below this depth of And and Or, a model leaves a condition to its valuation, which shares work.
constexpr int MaxConditionDepth = 3;

/// Limits on a + k * b + l * c. It is not built as a term, which would simplify it away.
struct Definition {
  std::array<Summand, 3> parts;
  Interval values;
};

std::optional<Definition> linearDefinitionOf(Term atom) {
  const bool isDivision = atom.op() == Op::Div || atom.op() == Op::Mod;
  if (!isDivision && atom.op() != Op::Opaque) return std::nullopt;
  Term a = atom.operand(0);
  Term b = atom.operand(1);
  if (!isDivision && a.isConstant()) std::swap(a, b);
  if (!b.isConstant() || (isDivision && b.value() <= 0)) return std::nullopt;
  const Int k = b.value();
  switch (atom.op()) {
  case Op::Div: return Definition{{{{1, a}, {-k, atom}, {0, b}}}, {0, k - 1}};
  case Op::Mod: return Definition{{{{1, a}, {-k, floorDiv(a, b)}, {-1, atom}}}, {0, 0}};
  default: return Definition{{{{k, a}, {-1, atom}, {0, b}}}, {0, 0}};
  }
}

class Builder {
public:
  explicit Builder(const Branch &branch) {
    for (const Branch::Fact &fact : branch.facts()) addColumnsOf(fact.subject);
    // Each round adds the columns that those of the last round are made of.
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

  void require(LinearSystem &system, Term subject, const Limits &limits) {
    entries_.clear();
    forEachSummand(subject,
                   [&](Int k, Term monomial) { entries_.push_back({k, index(monomial)}); });
    system.require(entries_, limits);
  }

  void requireDefinitions(LinearSystem &system) {
    for (const Definition &definition : definitions_) require(system, definition);
  }

  std::vector<Term> columns;

private:
  void addColumnsOf(Term term) {
    forEachSummand(term, [&](Int, Term monomial) { pending_.push_back(monomial); });
  }

  void addPartsOf(Term column) {
    if (column.op() == Op::Product)
      pending_.insert(pending_.end(), column.operands().begin(), column.operands().end());
    if (const std::optional<Definition> definition = linearDefinitionOf(column)) {
      definitions_.push_back(*definition);
      for (const Summand &part : definition->parts) addColumnsOf(part.monomial);
    }
  }

  std::uint32_t index(Term monomial) const {
    return std::ranges::lower_bound(columns, monomial, isOlder) - columns.begin();
  }

  void require(LinearSystem &system, const Definition &definition) {
    entries_.clear();
    Limits limits{definition.values};
    bool isExact = true;
    for (const Summand &part : definition.parts) {
      limits = limits.shifted(times(-part.coefficient, part.monomial.value()));
      forEachSummand(part.monomial, [&](Int k, Term monomial) {
        const std::uint32_t column = index(monomial);
        auto entry = std::ranges::lower_bound(entries_, column, {}, &LinearSystem::Entry::column);
        if (entry == entries_.end() || entry->column != column)
          entry = entries_.insert(entry, {0, column});
        const Int added = times(k, part.coefficient);
        entry->coefficient += added;
        isExact &= isSafe(added) && isSafe(entry->coefficient);
      });
    }
    std::erase_if(entries_,
                  [](const LinearSystem::Entry &entry) { return entry.coefficient == 0; });
    if (isExact) system.require(entries_, limits);
  }

  std::vector<Term> pending_;
  std::vector<Definition> definitions_;
  std::vector<LinearSystem::Entry> entries_;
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
  Builder builder(branch);
  const std::vector<Term> &columns = builder.columns;
  for (;;) {
    budget.spendSteps(200 + 30 * columns.size());
    std::pmr::monotonic_buffer_resource arena(16384);
    LinearSystem system(columns.size(), arena, budget);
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
