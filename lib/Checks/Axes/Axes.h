// The checks of bounds, axes and rects.
#pragma once

#include "Context.h"

namespace hetcheck {

/// Marks the launches that it explains, so it must run before the checks of their symptoms.
void checkReversedAxes(Context &context);
void checkOutOfBounds(Context &context);
/// Reports a range that reaches a rect unreversed as reversed-axes.
void checkRectGeometry(Context &context);

} // namespace hetcheck
