// The one thing that every proof takes for granted of a program's free inputs.
#pragma once

#include "hetcheck/Model/Memory.h"

namespace hetcheck {

/// The free sizes are not negative. A free size is an input that limits an id or a loop's counter
/// from above in `reached`, and whose sign none of the three terms asks about.
Term sizesAreNotNegative(Term reached, Term fault, Term host);

} // namespace hetcheck
