// Keeps copies for the tests that asked for them.
#pragma once

#include "Report.h"

namespace hetcheck::runtime {

/// Adds the call to every open recording; `fault` is null for a valid one.
/// Returns whether one of them expects violations.
bool record(const Call &call, const geometry::Rect &rect, const Fault *fault);

} // namespace hetcheck::runtime
