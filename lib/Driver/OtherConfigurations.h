// Code that the preprocessor removed, read in a configuration that admits it.
#pragma once

#include "Reading.h"

namespace hetcheck {

/// Adds the verdicts and findings of the kernels that were removed, wholly or in part. Those that
/// no configuration admits are listed as not analysed.
void readRemovedCode(Reader &reader, Reading &reading);

} // namespace hetcheck
