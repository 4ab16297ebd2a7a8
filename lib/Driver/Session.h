// Takes the selected files through the workers.
#pragma once

#include "Selection.h"

namespace hetcheck {

/// The report is normalised, and its paths are absolute.
Report checkSelection(const Selection &selection, const Settings &settings, Planner &planner,
                      LinkGraph &graph);

} // namespace hetcheck
