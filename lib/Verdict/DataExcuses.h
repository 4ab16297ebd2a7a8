// The excuses that come from arrays of data.
#pragma once

#include "Excuses.h"

namespace hetcheck {

void addDataExcuses(const Fault &fault, const Names &names, std::vector<Excuse> &excuses);

} // namespace hetcheck
