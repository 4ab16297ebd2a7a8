// What is assumed at one node of the search, and the cases that a node splits into.
#pragma once

#include "Omega.h"

namespace hetcheck::symbolic {

/// One way for a split to go. Each part is optional.
struct Case {
  std::vector<Term> conditions = {};
  /// Conditions that follow from the others, and so suggest no further splits.
  std::vector<Term> lemmas = {};
  /// A condition that holds, to be folded away wherever it is part of a term.
  Term decided = {};
  /// A polynomial that is 0, whose multiples are to be dropped.
  Term vanishing = {};
  /// An atom, and what it equals.
  Term atom = {};
  Term replacement = {};
};

/// Names a split, so that no path makes it twice.
struct SplitKey {
  enum class Kind : std::uint8_t {
    Lemma,
    Division,
    Difference,
    Congruence,
    Multiple,
    Product,
    Value,
    Pin
  };
  Kind kind;
  Term first;
  Term second = {};
  Int value = 0;
  bool operator==(const SplitKey &) const = default;
};

/// Cases of which at least one holds.
struct Split {
  std::vector<Case> cases;
  std::vector<SplitKey> keys = {};
  /// The choice of the branch that it settles, if any.
  Term choice = {};
  /// A split at one of endlessly many points, of which a path may make only a few.
  bool isGuess = false;
};

class Branch {
public:
  /// Limits on a polynomial that has no constant, no common factor and a positive first
  /// coefficient.
  struct Fact {
    Term subject;
    Limits limits;
    bool isLemma = false;
    /// An equation that has been substituted, and is kept to give the replaced atom its value.
    bool isLink = false;
  };
  /// An Or, or a test for inequality.
  struct Choice {
    Term condition;
    Reasons reasons;
  };

  explicit Branch(Budget &budget) : budget_(&budget) {}

  void assume(const Case &assumed, Reasons reasons);
  /// Records that the split is being made. Returns what the need for one of its cases rests on.
  Reasons note(const Split &split);

  const std::optional<Reasons> &refutation() const { return refutation_; }
  const std::vector<Fact> &facts() const { return facts_; }
  const std::vector<Choice> &choices() const { return choices_; }
  /// Whether a single fact says that `condition` holds.
  bool states(Term condition) const;
  bool hasMade(const SplitKey &key) const { return std::ranges::find(made_, key) != made_.end(); }
  std::size_t count(SplitKey::Kind kind) const {
    return std::ranges::count(made_, kind, &SplitKey::kind);
  }
  unsigned guesses() const { return guesses_; }

private:
  void refute(Reasons reasons);
  void addCondition(Term condition, Reasons reasons, bool isLemma);
  void addFact(Fact fact);
  template <typename Rewrite> void rewriteFacts(Rewrite &&rewrite, Reasons reasons);
  void substituteAll(Substitution substitution, Reasons reasons);
  void replace(Term atom, Term replacement, Reasons reasons);
  bool substituteAnEquation();
  bool separateDigits();
  bool subtractEquations();

  Budget *budget_;
  std::vector<Fact> facts_;
  std::vector<Choice> choices_;
  std::vector<SplitKey> made_;
  std::optional<Reasons> refutation_;
  unsigned guesses_ = 0;
};

/// The sum of all k * m for which every summand of k * m * `divisor` is one of `term`. The constant
/// of `divisor` is ignored.
Term wholeMultiplesIn(Term term, Term divisor);

} // namespace hetcheck::symbolic
