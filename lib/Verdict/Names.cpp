#include "Names.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// A longer text is no condition that anyone would state. A name may stand for a large term.
constexpr std::size_t MaxLength = 160;
constexpr std::uint32_t MaxSize = 100'000;

bool isPlainName(std::string_view name) {
  return !name.empty() && name.find_first_of("@ '") == std::string_view::npos;
}

} // namespace

Names::Names(const Launch *launch) : launch_(launch) {
  if (!launch) return;
  values_ = launch->arguments;
  for (unsigned axis = 0; axis < std::min(launch->rank, 3U); ++axis) {
    const unsigned dimension = launch->dimensionOf(axis);
    for (const auto &[name, size] :
         {std::pair(launch->words->groupSize[dimension], launch->blockSize[axis]),
          std::pair(launch->words->groupCount[dimension], launch->gridSize[axis])})
      if (!name.empty()) values_.push_back({std::string(name), size});
  }
  solveForArguments();
}

//   inner = width - 2 * halo;                  // the kernel is given `inner` and `halo`
void Names::solveForArguments() {
  for (const NamedValue &argument : launch_->arguments) {
    const Term value = substitute(argument.value, inArguments_);
    if (value.op() != Op::Sum) continue;
    for (const auto &[coefficient, part] : summandsOf(value)) {
      const Term rest = value - part * coefficient;
      if ((coefficient != 1 && coefficient != -1) || part.op() != Op::Symbol ||
          !nameOf(part).empty() || contains(rest, part))
        continue;
      const Term standIn = value.terms().symbol(argument.name, value.range(), value.traits());
      standIns_.push_back({argument.name, standIn});
      for (auto &[from, to] : inArguments_)
        to = substitute(to, {{part, (standIn - rest) * coefficient}});
      inArguments_[part] = (standIn - rest) * coefficient;
      break;
    }
  }
}

std::string Names::nameOf(Term term) const {
  if (const auto named = std::ranges::find(values_, term, &NamedValue::value);
      named != values_.end())
    return named->name;
  if (const auto named = std::ranges::find(standIns_, term, &NamedValue::value);
      named != standIns_.end())
    return named->name;
  if (term.op() != Op::Symbol) return {};
  // The name of a host's input or of an undeclared constant serves, unless the kernel uses it too.
  const std::string &name = term.declaration().shownName();
  if (!term.has(trait::Input) &&
      !(launch_ && std::ranges::count(launch_->premises, name, &Premise::key) != 0))
    return {};
  return isPlainName(name) && std::ranges::count(values_, name, &NamedValue::name) == 0 ? name : "";
}

std::optional<std::string> Names::operandText(Term term) const {
  const std::optional<std::string> text = written(term);
  const bool isTight = term.isConstant() || term.op() == Op::Product || !nameOf(term).empty();
  return text && !isTight ? "(" + *text + ")" : text;
}

std::optional<std::string> Names::joined(std::span<const Term> operands,
                                         std::string_view glue) const {
  std::string text;
  for (const Term &operand : operands) {
    std::optional<std::string> part = operandText(operand);
    if (!part) return std::nullopt;
    if (operand.op() == Op::Product && nameOf(operand).empty() && glue != " * " && !text.empty())
      part = "(" + *part + ")";
    text += (text.empty() ? "" : std::string(glue)) + *part;
  }
  return text;
}

std::optional<std::string> Names::sumText(Term sum) const {
  std::vector<Summand> summands = summandsOf(sum);
  std::ranges::sort(summands, {}, [](const Summand &each) {
    return std::pair(each.coefficient < 0, each.monomial.id());
  });
  std::string text;
  const auto add = [&](Int coefficient, const std::string &factor) {
    const Int magnitude = coefficient < 0 ? -coefficient : coefficient;
    text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
    if (magnitude != 1 || factor.empty())
      text += toString(magnitude) + (factor.empty() ? "" : " * ");
    text += factor;
  };
  for (const auto &[coefficient, monomial] : summands) {
    const std::optional<std::string> factor = operandText(monomial);
    if (!factor) return std::nullopt;
    add(coefficient, *factor);
  }
  if (sum.value() != 0) add(sum.value(), "");
  return text;
}

std::optional<std::string> Names::comparisonText(Term difference, std::string_view relation) const {
  Term left = difference.terms().constant(0);
  for (const auto &[coefficient, monomial] : summandsOf(difference))
    if (coefficient > 0) left = left + monomial * coefficient;
  Term right = left - difference;
  if (left.is(0)) {
    left = right - right.value();
    right = left - right;
    if (relation == ">=") relation = "<=";
  } else if (relation == ">=" && right.value() == 1 && !right.isConstant()) {
    right = right - 1;
    relation = ">";
  }
  // A choice and a comparison bind less tightly than this relation.
  const auto sideText = [&](Term side) {
    const bool isLoose = side.op() != Op::Sum && side.op() != Op::Div && side.op() != Op::Mod;
    return isLoose ? operandText(side) : written(side);
  };
  const std::optional<std::string> first = sideText(left);
  const std::optional<std::string> second = sideText(right);
  if (!first || !second) return std::nullopt;
  return fmt::format("{} {} {}", *first, relation, *second);
}

std::optional<std::string> Names::written(Term term) const {
  if (term.isConstant()) return toString(term.value());
  if (std::string name = nameOf(term); !name.empty()) return name;

  switch (term.op()) {
  case Op::Sum: return sumText(term);
  case Op::Product: return joined(term.operands(), " * ");
  case Op::Div: return joined(term.operands(), " / ");
  case Op::Mod: return joined(term.operands(), " % ");
  case Op::And: return joined(term.operands(), " && ");
  case Op::Or: return joined(term.operands(), " || ");
  case Op::NonNegative: return comparisonText(term.operand(0), ">=");
  case Op::IsZero: return comparisonText(term.operand(0), "==");
  case Op::Not:
    if (term.operand(0).op() == Op::IsZero) return comparisonText(term.operand(0).operand(0), "!=");
    return comparisonText(term.operand(0), "==");
  case Op::Ite: {
    const std::optional<std::string> test = written(term.operand(0));
    const std::optional<std::string> arms = joined(term.operands().subspan(1), " : ");
    return test && arms ? std::optional(*test + " ? " + *arms) : std::nullopt;
  }
  default: return std::nullopt;
  }
}

std::optional<std::string> Names::textOf(Term term) const {
  if (term.size() > MaxSize) return std::nullopt;
  std::optional<std::string> text = written(term);
  if (!text) text = written(substitute(term, inArguments_));
  return text && text->size() <= MaxLength ? text : std::nullopt;
}

Term Names::valueOf(std::string_view name) const {
  if (const auto named = std::ranges::find(values_, name, &NamedValue::name);
      named != values_.end())
    return named->value;
  if (!launch_) return {};
  std::vector<Term> uses{launch_->facts};
  for (const Access &access : launch_->accesses)
    uses.insert(uses.end(), {access.guard, access.offset});
  for (const Term use : uses)
    for (const Term symbol : symbolsOf(use))
      if (symbol.has(trait::Input) && symbol.declaration().shownName() == name) return symbol;
  return {};
}

std::string Names::arrayOf(Term element) const {
  if (!launch_ || element.op() != Op::Apply || element.operands().size() != 1) return {};
  const auto load = std::ranges::find_if(launch_->accesses, [&](const Access &access) {
    return !writes(access.kind) && access.value && access.value.op() == Op::Apply &&
           &access.value.declaration() == &element.declaration();
  });
  const bool isInput = load != launch_->accesses.end() &&
                       std::ranges::none_of(launch_->accesses, [&](const Access &access) {
                         return access.object == load->object && writes(access.kind);
                       });
  return isInput && isPlainName(element.declaration().name) ? element.declaration().name : "";
}

} // namespace hetcheck
