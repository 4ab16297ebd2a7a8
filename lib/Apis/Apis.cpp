#include "hetcheck/Apis/Apis.h"

namespace hetcheck {

// Of two models of one name the later is asked first, so the general ones come first.
void addApis([[maybe_unused]] Evaluator &evaluator) {}

} // namespace hetcheck
