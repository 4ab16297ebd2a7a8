// Rebuilding a term from the leaves up, on a stack of its own since terms can be very deep.
#pragma once

#include "Storage.h"

#include <llvm/ADT/SmallVector.h>

namespace hetcheck::symbolic {

/// `term` with other operands, simplified.
Term rebuilt(Term term, std::span<const Term> operands);

/// Rebuilds `root`. `shortcut` gives the result for a subterm, or a null handle to have it rebuilt
/// from its operands. `done` remembers results, and overrides `shortcut`.
template <typename Shortcut> Term rewrite(Term root, Rewritten &done, Shortcut shortcut) {
  const auto known = [&](Term term) {
    if (term.isConstant()) return term;
    const Term found = done.find(term);
    return found ? found : shortcut(term);
  };
  if (const Term result = known(plain(root))) return result;
  struct Frame {
    Term term;
    std::size_t base; ///< where its operands start in `results`
  };
  llvm::SmallVector<Frame, 16> frames{{plain(root), 0}};
  llvm::SmallVector<Term, 48> results;
  while (!frames.empty()) {
    const auto [term, base] = frames.back();
    const std::size_t next = results.size() - base;
    if (next == term.operands().size()) {
      const Term result = rebuilt(term, std::span(results).subspan(base));
      done.set(term, result);
      results.truncate(base);
      results.push_back(result);
      frames.pop_back();
    } else if (term.op() == Op::Ite && next > 0 && results[base].is(next == 1 ? 0 : 1)) {
      results.push_back(term.operand(next)); // The arm that is not taken.
    } else if (const Term result = known(term.operand(next))) {
      results.push_back(result);
    } else {
      frames.push_back({term.operand(next), results.size()});
    }
  }
  return results[0];
}

} // namespace hetcheck::symbolic
