// Replaces the iterations of a loop by one symbolic iteration.
//
// Trial runs of the body, with a placeholder in each cell that it changes, give every cell's next
// value. Those recurrences are solved, and the body is then run once more on the solutions, for
// the record. The barrier clocks are cells like any other, which is what keeps the wrap-around
// from one iteration to the next.
#pragma once

#include "hetcheck/Machine/Machine.h"

namespace hetcheck {

class LoopSummary {
public:
  /// The states in which one iteration ends.
  struct Ends {
    /// At the head of the next iteration.
    State again;
    /// The loop's own condition, as it stood at the head of this one.
    Term condition;
    /// Out of the loop, by each of the ways out, in an order that the caller keeps.
    std::vector<State> exits;
  };

  explicit LoopSummary(Machine &machine) : machine_(machine), entry_(machine.state_) {}

  /// Saves a trial run by naming a cell that the body is known to assign.
  void expectChange(Term address, ScalarType type);
  /// `iteration` runs from the machine's state. Returns the exits, as of the last iteration; the
  /// machine goes on only from those.
  std::vector<State> run(llvm::function_ref<Ends()> iteration);

private:
  struct Variable {
    ScalarType type;
    Term initial, placeholder, next;
    /// Its value at the head of iteration `step_`.
    Term solution;
  };
  using Slot = std::pair<ObjectId, std::int64_t>;

  Ends runFrom(Term counter, Term ambient, llvm::function_ref<Term(const Variable &)> valueOf,
               llvm::function_ref<Ends()> iteration);
  bool noteChanges(const State &after);
  void havocUnnoticed(Ends &ends);
  void addVariable(Slot slot, ScalarType type);
  void solve(const State &again);
  bool comesFromHavocked(Term value) const;
  bool solveExactly(Variable &variable, bool isClock);
  bool solveAsPattern(Variable &variable);
  /// Solves the variables that a parser of options sets, and returns them. `continues` is the
  /// condition for another iteration.
  std::vector<Variable *> solveSettings(Term continues);
  /// What the condition for a second iteration asks of the program's inputs alone.
  static Term inputsLetStart(Term continues);
  /// `continues` is the condition for another iteration.
  void giveUpOn(Variable &variable, Term continues);
  /// A value that a count does not pass once it is below it; null if none is found.
  static Term ceilingOf(const Variable &variable, Term continues);
  std::vector<Term> unsolvedIn(Term term) const;
  Term countTrips(Term continues);
  Term reaches(Term counter, Term continues, Term condition, Term trips) const;
  State substituted(State state, Substitution &substitution) const;

  Machine &machine_;
  State entry_;
  /// What the last trial started from.
  Store head_;
  Term step_;
  bool startsWork_ = false;
  std::map<Slot, Variable> variables_;
  /// Objects that change in too many or unknown places, with what stands for their contents.
  std::map<ObjectId, Background> havocked_;
};

} // namespace hetcheck
