#include "hetcheck/Machine/Unknowns.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace hetcheck {
namespace {

/// Uninterpreted arithmetic is kept only to tell whether two work-items compute the same value,
/// which is worth no more nodes than this.
constexpr std::uint32_t MaxPureSize = 48;
constexpr std::uint32_t MaxDependencySize = 16;
constexpr std::size_t MaxDependencies = 6;
constexpr Traits Changing = trait::Varying | trait::Pending;

Traits traitsOf(std::span<const Term> values) {
  Traits traits = 0;
  for (const Term value : values) traits |= value.traits();
  return traits;
}

void sortUnique(std::vector<Term> &terms) {
  std::ranges::sort(terms, {}, &Term::id);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
}

} // namespace

std::vector<Term> dependenciesOf(std::span<const Term> values, std::span<const Term> excluded) {
  const auto isExcluded = [&](Term symbol) {
    return std::ranges::find(excluded, symbol) != excluded.end();
  };
  std::vector<Term> parts;
  std::vector<Term> symbols;
  for (const Term value : values) {
    if (!value.has(Changing)) continue;
    std::vector<Term> free = symbolsOf(value);
    std::erase_if(free, [&](Term symbol) { return !symbol.has(Changing) || isExcluded(symbol); });
    symbols.insert(symbols.end(), free.begin(), free.end());
    const auto isUsable = [&](Term symbol) {
      return !symbol.has(Changing) || std::ranges::find(free, symbol) != free.end();
    };
    // Quotients such as `tid / 32` are kept whole: they are what makes a value uniform in a warp.
    visit(value, [&](Term part) {
      if (!part.has(Changing)) return false;
      const bool isLeaf =
          part.op() == Op::Symbol || (part.op() == Op::Div && part.size() <= MaxDependencySize &&
                                      !part.has(trait::Data | trait::Lost | trait::Real));
      if (!isLeaf || !std::ranges::all_of(symbolsOf(part), isUsable)) return true;
      parts.push_back(part);
      return false;
    });
  }
  sortUnique(parts);
  sortUnique(symbols);
  return parts.size() <= std::max(MaxDependencies, symbols.size()) ? parts : symbols;
}

Unknowns::Key Unknowns::nextKey(Interval range, Traits traits) {
  return {*kernel_, sequence_++, range.low, range.high, traits};
}

Term Unknowns::symbol(std::string_view name, Interval range, Traits traits) {
  if (!kernel_) return terms_.symbol(std::string(name), range, traits);
  Term &symbol = symbols_[nextKey(range, traits)];
  if (!symbol) symbol = terms_.symbol(std::string(name), range, traits);
  return symbol;
}

const Declaration &Unknowns::function(std::string_view name, Interval range, Traits traits) {
  if (!kernel_) return terms_.function(std::string(name), range, traits);
  const Declaration *&function = functions_[nextKey(range, traits)];
  if (!function) function = &terms_.function(std::string(name), range, traits);
  return *function;
}

SymbolicArray &Unknowns::array(std::string_view name, Traits traits) {
  const auto make = [&] { return &arrays_.emplace_back(SymbolicArray{std::string(name), traits}); };
  if (!kernel_) return *make();
  SymbolicArray *&array = arraysByKey_[nextKey({}, traits)];
  if (!array) array = make();
  return *array;
}

Term Unknowns::dependingOn(std::string_view name, Interval range, Traits traits,
                           std::span<const Term> dependencies) {
  if (dependencies.empty()) return symbol(name, range, traits);
  return terms_.apply(function(name, range, traits), dependencies);
}

Term Unknowns::pure(std::string_view operation, ScalarType type, std::span<const Term> operands,
                    Declaration::Rule rule, Traits meaning) {
  std::uint64_t size = 0;
  for (const Term operand : operands) size += operand.size();
  if ((size > MaxPureSize && !rule) || operands.empty()) {
    const Traits traits = (traitsOf(operands) & ~Changing) | trait::Real;
    return dependingOn(operation, type.range(), traits, dependenciesOf(operands));
  }
  const Declaration *&function =
      operations_[{std::string(operation), type, operands.size(), rule != nullptr}];
  if (!function)
    function = &terms_.function(std::string(operation), type.range(), trait::Real | meaning, rule);
  return terms_.apply(*function, operands);
}

Traits Unknowns::havocTraits(ScalarType type, Traits traits) const {
  const Traits polled = traits & trait::Polled;
  if (!kernel_ || (traits & (trait::Lost | trait::Ticket))) return lostTrait() | polled;
  if (traits & trait::Data) return trait::Data | polled;
  return type.isReal() ? trait::Real : trait::Lost | polled;
}

Term Unknowns::havoc(ScalarType type, std::span<const Term> operands) {
  const Traits tied = kernel_ || operands.empty() ? 0 : trait::Accumulated;
  return dependingOn("value", type.range(), havocTraits(type, traitsOf(operands)) | tied,
                     dependenciesOf(operands));
}

void Unknowns::beginKernel(std::size_t kernel) {
  kernel_ = kernel;
  sequence_ = 0;
}

void Unknowns::onHost(llvm::function_ref<void()> body) {
  const llvm::SaveAndRestore host(kernel_, std::optional<std::size_t>());
  body();
}

void Unknowns::endKernel() { kernel_.reset(); }

} // namespace hetcheck
