// Analyses the programs that read a file again, with edits that only memory holds.
#pragma once

#include "Session.h"
#include "hetcheck/Repair/Draft.h"

namespace hetcheck {

/// A draft, and what the analysis makes of some plans under it.
struct Trial {
  const Draft &draft;
  std::vector<const FileResult *> results;
};

class Trials {
public:
  /// The first analysis and all that the others are given must outlive it.
  Trials(const Settings &settings, const Outcome &first, Runner &runner);

  /// The plan whose result has the finding, and is the cheapest to get again; null if none has.
  const Plan *originOf(const Finding &finding) const;
  /// Those that read any of a draft's files, whether the command line names them or not. Fails if
  /// some cannot be planned, as under a broken configuration.
  llvm::Expected<std::vector<const Plan *>> readersOf(const Draft &draft);
  /// The results are in the order of the plans, and last as long as this does. No race
  /// between the `watched` lines of the edited texts is left out for a limit.
  Trial run(const Draft &draft, const std::vector<const Plan *> &plans,
            const std::set<Place> &watched = {});
  /// In tokens and terms: what reading the plans again would take, as far as that is known.
  std::size_t costOf(const std::vector<const Plan *> &plans) const;
  /// Whether the file is the project's own.
  bool mayEdit(const std::string &path, const Plan &plan);

private:
  using Texts = std::map<std::string, std::string>;

  const Settings &settings_;
  Runner &runner_;
  /// Ordered by their files.
  std::vector<const Plan *> plans_;
  std::deque<Plan> others_;
  std::map<std::string, std::vector<const Plan *>> readers_;
  std::map<std::tuple<const Plan *, Texts, std::set<Place>>, FileResult> results_;
};

} // namespace hetcheck
