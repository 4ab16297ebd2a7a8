// Says of each kernel with no verdict what a user would have to change first.
#pragma once

#include "Reading.h"

namespace hetcheck {

void addObstacles(Reading &reading);

} // namespace hetcheck
