// The model of one source and of what it reaches in others: all that the checks know.
#pragma once

#include "hetcheck/Model/Host.h"

#include <deque>

namespace hetcheck {

/// A kernel in the source. The instances of a template share one.
struct Kernel {
  std::string name;
  Place place;
  /// Why it has no launch in the model, if it has none.
  std::string whyNotAnalysed;
  /// It looked like a kernel, but only other kernels call it. It gets no verdict.
  bool isHelper = false;
};

/// The host's events from one entry point: `main`, or a function that nothing in the file calls.
struct HostRun {
  std::string entry;
  bool isMain = false;
  /// Whether it ran with its inputs pinned, in place of symbols.
  bool isConcrete = false;
  /// False if a limit ended it early.
  bool isComplete = true;
  /// The value that some inputs ordinarily have: 1 for `argc`, a device's usual properties.
  std::vector<std::pair<Term, Int>> defaults;
  /// The input that counts the devices, if the run has asked for it.
  Term deviceCount;
  /// Whether it is a second run, on a machine with just two.
  bool hasTwoDevices = false;
  /// Other values that belong together, for the branches that no one change of those reaches.
  std::vector<std::pair<Term, Int>> alternatives;
  std::vector<HostEvent> events;
  /// The lost tests on which its loops around device work go on.
  std::vector<Term> loopTests;
  /// Conditions on inputs that code which was not followed may insist on.
  std::vector<Term> checked;
  /// Of the host code that it went through.
  Premises premises;
  /// Its launches are Program::launches[firstLaunch, endLaunch).
  std::size_t firstLaunch = 0, endLaunch = 0;
  /// The same for the objects that it makes.
  ObjectId firstObject = 0, endObject = 0;
  /// Of the function or kernel that it starts in.
  Place place;
  /// What the entry point's pointers and references lead to, where they allow stores.
  std::vector<ObjectId> outputs;
};

struct Rects;

struct Program {
  Terms terms;
  std::deque<Site> sites;
  /// Indexed by ObjectId.
  std::deque<MemoryObject> objects{1};
  std::vector<Kernel> kernels;
  std::deque<Launch> launches;
  std::vector<HostRun> runs;
  /// See Rects.h. Null if there are none.
  std::shared_ptr<Rects> rects;
  /// Host code that was not followed to its end, and why.
  std::vector<std::string> gaps;
  /// In kernel sources that the host holds as strings.
  std::vector<std::string> parseErrors;
  /// The functions and kernels of other files that it ran.
  std::set<Place> called;
  /// The names of those that it may also run in ways that were not followed.
  std::set<std::string> unfollowed;
};

/// The text of `--dump-model`.
std::string toString(const Program &program);

} // namespace hetcheck
