// OpenCV's matrices on the host, which give many programs their sizes and their memory.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addOpenCv(ApiContext &api);

} // namespace hetcheck
