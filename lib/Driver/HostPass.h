// Host code as the host compiler sees it, without `__CUDA_ARCH__`.
#pragma once

#include "Reading.h"

namespace hetcheck {

/// `reading` is of the device pass. If host code differs between the passes, the file is read again
/// for the host, and `reading` keeps its own results only for the kernels that differ too.
void readHostPass(Reader &reader, Reading &reading);

} // namespace hetcheck
