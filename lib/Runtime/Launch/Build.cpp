#include "Launch/Build.h"

namespace hetcheck::runtime {

std::string_view apisLeftOut() { return HETCHECK_LEFT_OUT; }

} // namespace hetcheck::runtime
