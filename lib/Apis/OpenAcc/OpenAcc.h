// OpenACC's directives and runtime library.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addOpenAcc(ApiContext &api);

} // namespace hetcheck
