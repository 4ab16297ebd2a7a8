// The whole analysis of one parsed file: evaluator, model and checks.
#pragma once

#include "hetcheck/Model/Finding.h"
#include "hetcheck/Model/Options.h"

namespace hetcheck {

class Unit;

Analysis analyse(Unit &unit, const AnalysisOptions &options);

} // namespace hetcheck
