// Chooses the split that rules out a model which failed its replay.
#pragma once

#include "Divisions.h"
#include "Lemmas.h"
#include "Products.h"

namespace hetcheck::symbolic {

struct Strategy {
  /// If not empty, products are made linear by trying these for their factors, one for each in
  /// turn. That finds witnesses sooner, and proves little.
  std::span<const Int> pins = {};
  unsigned maxGuesses = 0;
};

/// Remembers what it derives, for the queries to come.
class Splitter {
public:
  Splitter(Traits sizeTraits, Recurrences::Refuter refutes)
      : sizeTraits_(sizeTraits), recurrences_(std::move(refutes)) {}

  Term canonical(Term condition) { return recurrences_.canonical(condition); }
  /// Nothing if no lemma is known, or if it would take one guess too many.
  std::optional<Split> choose(const Branch &branch, const Model &model, const Strategy &strategy);

private:
  const std::vector<Term> &lemmasOf(Term first, Term second);
  std::optional<Split> endLoops(const Branch &branch, const Model &model);
  std::optional<Split> addLemma(const Branch &branch, const Model &model, bool ofLoops,
                                bool ofPairs);
  std::optional<Split> enumerate(const Branch &branch, const Model &model, Term atom);
  std::optional<Split> enumerateAnAtom(const Branch &branch, const Model &model);
  std::optional<Split> pinAFactor(const Branch &branch, const Model &model,
                                  const Strategy &strategy);

  Traits sizeTraits_;
  Divisions divisions_;
  Products products_;
  Recurrences recurrences_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Term>> lemmas_;
};

} // namespace hetcheck::symbolic
