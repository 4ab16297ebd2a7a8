// A query without its names and without the terms around it. A search on a copy of the shape
// depends on nothing else, so its result can be cached.
#pragma once

#include "Query.h"
#include "hetcheck/Symbolic/SolverCache.h"

#include <llvm/ADT/DenseMap.h>

namespace hetcheck::symbolic {

class QueryShape {
public:
  explicit QueryShape(Term condition);

  /// Equal for shapes whose copies are alike, if the `settings` are equal too.
  SolverCache::Key key(std::span<const Int> settings) const;
  /// The condition, in `terms`, which must be new. The copy has this shape.
  Term copyInto(Terms &terms) const;

  /// What a witness gives the unknowns, in a form that any query of this shape can read.
  std::vector<Int> valuesOf(const Valuation &witness) const;
  Valuation witnessFrom(std::span<const Int> values) const;

private:
  std::uint32_t positionOf(const Node *node) const { return positions_.at(node); }
  std::size_t positionOf(const Declaration &function) const;

  Term condition_;
  /// The subterms, and the negations and subjects of those that are conditions. Constants come
  /// first, and the others by age, on which their normal forms rest.
  std::vector<Term> parts_;
  llvm::DenseMap<const Node *, std::uint32_t> positions_;
  /// In the order of their first applications.
  std::vector<const Declaration *> functions_;
};

} // namespace hetcheck::symbolic
