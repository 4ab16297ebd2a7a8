// Sorts the unknowns of a fault by where they come from.
#pragma once

#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

/// Whether `term` depends on parameters, and on nothing else.
bool isOfParameters(Term term);

/// The numbers that are common to the fault's work-items and say where it lies or how far the code
/// runs. An input that only chooses a branch is not one: either arm can be taken.
std::vector<Term> sizesOf(const Fault &fault, Term query);
/// Those of them that place the accesses.
std::vector<Term> sizesPlacing(const Fault &fault, Term bad);

/// The numbers that `term` tests `input` for, and whether it has any other use for it.
struct Cases {
  std::set<Int> values;
  bool isComputedWith = false;
};
Cases casesOf(Term input, Term term);

/// If `bad` uses `input` only to choose among several numbered cases, the condition that it is one
/// of them; otherwise null.
Term isListedCase(Term input, Term bad);

/// Whether `term` has an element of data, or a ticket, that differs between the work-items.
bool variesWithData(const Fault &fault, Term term);

/// Implies `condition` whatever its lost values are.
Term forAnyLostValue(Term condition);

} // namespace hetcheck
