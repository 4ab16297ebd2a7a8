// What the shim says about a call: trace lines, reports and the JSON log.
#pragma once

#include "Call.h"
#include "hetcheck/Geometry/Check.h"

namespace hetcheck::runtime {

struct Fault {
  const geometry::Rect &rect;
  /// Not empty.
  const std::vector<geometry::Violation> &violations;
  bool isRefused;
};

struct Diagnosis {
  /// "rect-geometry" or "reversed-axes".
  const char *check;
  /// The first rule broken.
  std::string message;
  /// Empty if no exchange or scaling mends the call.
  std::string correction;
  std::string picture;
};

Diagnosis diagnose(const Fault &fault);

/// Prints and logs the fault, once for each call stack and rule.
void report(const Call &call, const Fault &fault);

/// Writes the call's trace line. It has no address, so it is the same in every run.
void trace(const Call &call, const geometry::Rect &rect);

} // namespace hetcheck::runtime
