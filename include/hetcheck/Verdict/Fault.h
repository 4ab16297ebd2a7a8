// What a check hands to the judge, and what it gets back.
#pragma once

#include "hetcheck/Analysis/Conflicts.h"
#include "hetcheck/Analysis/Doubt.h"

namespace hetcheck {

/// The constants that some unknowns stand for.
using Pins = TermMap<Term>;

struct Fault {
  const HostRun *run = nullptr;
  /// Null for a fault of the host alone.
  const Launch *launch = nullptr;
  /// Under which the steps involved are taken so: guards, facts and the host's path.
  Term reached;
  /// What makes them a fault, such as two addresses that meet.
  Term bad;
  /// What `bad` says, if it is about two accesses.
  std::optional<Overlap> overlap;

  /// The code is alive if this and each of `alsoAlive` can hold, each for work-items of its own.
  /// A choice of inputs excuses the fault only if it leaves the code alive.
  Term alive;
  std::vector<Term> alsoAlive;
  /// If not null: `reached` without tests that some work-item passes, no matter which.
  Term surelyReached;
  /// If not null: what the launch's proof rests on already, which no condition may contradict.
  Term assumed;

  /// Must hold as well, or else the fault is in doubt. If that doubt has a tolerance, `holds` must
  /// be true of every case that does harm.
  struct Need {
    Term holds;
    Doubt otherwise = Doubt::None;
  };
  std::vector<Need> needs;
  Doubt doubt = Doubt::None;

  /// Whether a proof depends on it. If not, it is looked for only at ordinary inputs.
  bool isObligation = true;
  /// Whether the rest of that proof may still succeed, so that a longer search for one is of use.
  bool mayBeProved = false;
  /// The ids that tell its work-items apart. An unknown that depends on none is common to them.
  Traits ids = trait::Item | trait::Group;
  /// No contents of memory can keep its two accesses apart.
  bool holdsForAnyData = false;
  /// Sizes that the code is written to take with any remainder.
  std::vector<Term> raggedSizes;
  /// Inputs that need be no sizes, each with the least value that makes sense of it.
  TermMap<Int> leastValues;
};

/// Something that a program may take for granted of its inputs.
struct Condition {
  Term holds;
  /// A clause in the program's names: "pitch >= width".
  std::string text;
  /// Whether a user can state it, and so whether a proof may rest on it.
  bool isStatable = false;
  /// If so, `holds` says only what one fault needs of it, such as the elements that it reads.
  bool isLocal = false;
};

struct Ruling {
  /// Whether the fault exists for any inputs at all.
  Answer answer = Answer::Unknown;
  /// For Sat.
  Valuation witness;
  /// What follows the message of a fault that is not certain: "unless pitch >= width".
  std::string reservation;
  /// If there are any, it is proved that the fault does not exist where they hold.
  std::vector<Condition> conditions;
  /// The witness's inputs in words, or nothing: "width = 5, pitch = 4".
  std::string inputs;
  /// The cap or the clamp that lets the fault happen, in words; or nothing.
  std::string_view provision;

  bool isFound() const { return answer == Answer::Sat; }
  bool isCertain() const { return isFound() && reservation.empty(); }
  /// Whether it leaves a proof standing, if only under conditions.
  bool isExcused() const;
  /// The witness's value of a term; 0 if it leaves that open.
  Int operator()(Term term) const { return witness(term).value_or(0); }
  /// Gives a fault that was certain a reservation.
  void add(Doubt doubt);
  /// It is proved that the fault does not exist where all of `sufficient` hold.
  void restOn(std::vector<Condition> sufficient);
};

} // namespace hetcheck
