// Makes the terms that stand for what is not known.
#pragma once

#include "hetcheck/Machine/Store.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <deque>

namespace hetcheck {

class Unknowns {
public:
  explicit Unknowns(Terms &terms) : terms_(terms) {}

  Term symbol(std::string_view name, Interval range, Traits traits);
  const Declaration &function(std::string_view name, Interval range, Traits traits);
  SymbolicArray &array(std::string_view name, Traits traits);
  /// A new unknown that is equal wherever `dependencies` are equal.
  Term dependingOn(std::string_view name, Interval range, Traits traits,
                   std::span<const Term> dependencies);
  /// An uninterpreted operation: the same name and operands give the same term, unless the term
  /// grows so large that only what it depends on is kept. `meaning` is for its declaration.
  Term pure(std::string_view operation, ScalarType type, std::span<const Term> operands,
            Declaration::Rule rule = nullptr, Traits meaning = 0);
  /// A small stand-in for a value computed from `operands` in a way that is not followed.
  Term havoc(ScalarType type, std::span<const Term> operands);

  /// Between these two, the n-th unknown is the one made n-th for the same kernel before, so that
  /// equal launches give equal terms and are checked once.
  void beginKernel(std::size_t kernel);
  void endKernel();
  /// Runs `body` as host code, wherever it is called from.
  void onHost(llvm::function_ref<void()> body);
  bool inKernel() const { return kernel_.has_value(); }
  /// Lost or HostLost.
  Traits lostTrait() const { return kernel_ ? trait::Lost : trait::HostLost; }
  /// The traits of a value made from operands with `traits`: data stays data, all else is lost.
  Traits havocTraits(ScalarType type, Traits traits) const;

private:
  using Key = std::tuple<std::size_t, std::uint32_t, Int, Int, Traits>;
  struct KeyHash {
    std::size_t operator()(const Key &key) const {
      return std::get<0>(key) * 1'000'003 + std::get<1>(key);
    }
  };
  Key nextKey(Interval range, Traits traits);

  Terms &terms_;
  std::optional<std::size_t> kernel_;
  std::uint32_t sequence_ = 0;
  std::unordered_map<Key, Term, KeyHash> symbols_;
  std::unordered_map<Key, const Declaration *, KeyHash> functions_;
  std::unordered_map<Key, SymbolicArray *, KeyHash> arraysByKey_;
  std::deque<SymbolicArray> arrays_;
  std::map<std::tuple<std::string, ScalarType, std::size_t, bool>, const Declaration *> operations_;
};

/// A few small terms that fix all that varies in `values`: equal dependencies, equal values.
/// Subterms that contain one of `excluded` are taken apart, and those symbols are left out.
std::vector<Term> dependenciesOf(std::span<const Term> values, std::span<const Term> excluded = {});

} // namespace hetcheck
