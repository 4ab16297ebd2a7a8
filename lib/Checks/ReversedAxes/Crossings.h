// The ways in which the axes of a launch can be crossed. Each search looks at the launch under one
// sample of its sizes, and gives a finding only if an exchange would make the code fit exactly.
#pragma once

#include "CheckContext.h"
#include "hetcheck/Verdict/Samples.h"

namespace hetcheck::axes {

/// A launch whose sizes are numbers.
class SampledLaunch {
public:
  SampledLaunch(CheckContext &context, const Launch &launch, const Pins &pins);

  /// A comparison that keeps `index`, which varies, below `limit`.
  struct Bound {
    Term index;
    Int limit = 0;
    const Operation *operation = nullptr;
  };

  CheckContext &context() const { return context_; }
  const Launch &launch() const { return launch_; }
  const std::vector<Bound> &bounds() const { return bounds_; }
  Term operator()(Term term) { return apply_(term); }
  /// When a work-item takes the step.
  Term reached(const Step &step) { return apply_(both(facts_, step.guard)); }
  /// Along one axis, without the launch's offset.
  Term globalId(unsigned axis);
  /// A certain finding of reversed-axes, with its calls.
  static Finding findingAt(const Site *site, std::string message);
  void addLaunchNote(Finding &finding) const;

private:
  CheckContext &context_;
  const Launch &launch_;
  const Pins &pins_;
  Substitution apply_;
  /// Those of the launch, and the bounds of the host's loops around it.
  Term facts_;
  std::vector<Bound> bounds_;
};

/// The launch spreads work-items along an axis that the kernel never asks for, and not along one
/// that it does.
std::optional<Finding> findIdleAxis(SampledLaunch &sample);
/// The kernel's guards admit elements that no work-item reaches.
std::optional<Finding> findCrossedGuards(SampledLaunch &sample);
/// A flat index is split by `%` and `/` with different extents.
std::optional<Finding> findCrossedSplit(SampledLaunch &sample);
/// Two subscripts each run over the other's extent.
std::optional<Finding> findCrossedSubscripts(SampledLaunch &sample);
/// The same for the parts of a flat index.
std::optional<Finding> findCrossedStrides(SampledLaunch &sample);

/// Two indices each have the stride that belongs to the other's extent. It needs no sample.
std::optional<Finding> findCrossedTables(const Launch &launch);

/// "x", or "dimension 2" where the API writes x last.
std::string axisName(const Launch &launch, unsigned axis);

} // namespace hetcheck::axes
