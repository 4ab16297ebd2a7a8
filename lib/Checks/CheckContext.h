// What a check works with: the facts of the model, and the ledger that it reports to.
#pragma once

#include "hetcheck/Model/Remedy.h"
#include "hetcheck/Verdict/Ledger.h"

namespace hetcheck {

class CheckContext : public Context {
public:
  CheckContext(Program &program, const AnalysisOptions &options, const std::set<Place> &watched,
               SolverCache &cache)
      : Context(program, cache), options_(options), watched_(watched), ledger_(*this, options) {}

  Ledger &ledger() { return ledger_; }
  bool isEnabled(std::string_view check) const { return options_.checks.contains(check); }
  bool hasWatched() const { return !watched_.empty(); }
  bool isWatched(const Site *site) const {
    return watched_.contains({site->place.path, site->place.line});
  }
  /// Marks a launch whose races and overruns follow from a cause that is reported in their place.
  void explain(const Launch &launch) { explained_.insert(&launch); }
  bool isExplained(const Launch &launch) const { return explained_.contains(&launch); }

private:
  const AnalysisOptions &options_;
  const std::set<Place> &watched_;
  Ledger ledger_;
  std::set<const Launch *> explained_;
};

/// How sure it is will be the ledger's to say.
inline Finding findingOf(std::string check, Place place, std::string message = {}) {
  return {.check = std::move(check), .place = std::move(place), .message = std::move(message)};
}

} // namespace hetcheck
