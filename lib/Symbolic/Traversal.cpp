// Walking over terms.
#include "Storage.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <set>
#include <utility>

namespace hetcheck {
using namespace symbolic;
namespace {

/// The terms that one visit has met. It marks their nodes, which it reads anyway, while they have
/// room for its number.
class Seen {
public:
  explicit Seen(Terms::Storage &storage)
      : storage_(storage), depth_(storage.openVisits++), number_(++storage.visits) {}
  ~Seen() { --storage_.openVisits; }
  Seen(const Seen &) = delete;
  Seen &operator=(const Seen &) = delete;

  /// False if `term` was there already.
  bool insert(Term term) {
    auto &marks = term.node().visits;
    return depth_ < marks.size() && number_ <= UINT32_MAX
               ? std::exchange(marks[depth_], number_) != number_
               : unmarked_.insert(term.id()).second;
  }

private:
  Terms::Storage &storage_;
  std::size_t depth_;
  std::uint64_t number_;
  llvm::DenseSet<std::uint32_t> unmarked_;
};

} // namespace

void visit(std::span<const Term> terms, const std::function<bool(Term)> &visitor) {
  if (terms.empty()) return;
  Seen seen(terms.front().terms().storage());
  llvm::SmallVector<Term, 64> pending(terms.rbegin(), terms.rend());
  while (!pending.empty()) {
    const Term next = pending.pop_back_val();
    if (seen.insert(next) && visitor(next))
      pending.append(next.operands().rbegin(), next.operands().rend());
  }
}

void visit(Term term, const std::function<bool(Term)> &visitor) { visit({&term, 1}, visitor); }

bool contains(Term term, Term part) {
  const auto mayHold = [&](Term whole) {
    return whole.id() > part.id() && (whole.traits() & part.traits()) == part.traits() &&
           (whole.node().open || !part.node().open);
  };
  bool found = term == part;
  if (found || !mayHold(term)) return found;
  visit(term, [&](Term next) {
    found |= next == part;
    return !found && mayHold(next);
  });
  return found;
}

std::vector<Term> symbolic::looseSymbolsOf(Term term) {
  std::vector<Term> loose;
  if (isBinder(term)) {
    // The binder's symbols are bound in its body alone: in a count they belong to an outer one.
    const auto bound = boundBy(term);
    for (std::size_t i = bound.size(); i < term.operands().size(); ++i)
      if (term.operand(i).node().open)
        for (const Term symbol : looseSymbolsOf(term.operand(i)))
          if (i != bound.size() || std::ranges::find(bound, symbol) == bound.end())
            loose.push_back(symbol);
  } else {
    visit(term, [&](Term next) {
      if (!next.node().open) return false;
      if (next.op() == Op::Symbol) loose.push_back(plain(next));
      if (isBinder(next)) std::ranges::copy(looseSymbolsOf(next), std::back_inserter(loose));
      return !isBinder(next);
    });
  }
  std::ranges::sort(loose, isOlder);
  loose.erase(std::unique(loose.begin(), loose.end()), loose.end());
  return loose;
}

std::vector<Term> symbolsOf(Term term) {
  std::vector<Term> symbols = term.node().open ? looseSymbolsOf(term) : std::vector<Term>();
  visit(term, [&](Term next) {
    if (next.op() == Op::Symbol && !next.node().open) symbols.push_back(plain(next));
    return true;
  });
  std::ranges::sort(symbols, isOlder);
  return symbols;
}

Term relatedPart(Term condition, Term subject) {
  std::vector<Term> rest = conjuncts(condition);
  if (rest.empty()) return condition;
  std::set<std::uint32_t> reached;
  for (const Term symbol : symbolsOf(subject)) reached.insert(symbol.id());
  Term related = condition.terms().constant(1);
  const auto joins = [&](Term part) {
    const std::vector<Term> symbols = symbolsOf(part);
    if (!part.is(0) &&
        std::ranges::none_of(symbols, [&](Term symbol) { return reached.contains(symbol.id()); }))
      return false;
    for (const Term symbol : symbols) reached.insert(symbol.id());
    related = both(related, part);
    return true;
  };
  while (std::erase_if(rest, joins) != 0) {
  }
  return related;
}

} // namespace hetcheck
