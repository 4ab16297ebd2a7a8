// Decides whether a fault is certain. It is, unless it has an excuse or a doubt: docs/verdicts.md.
#pragma once

#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

Ruling judge(Context &context, const Fault &fault);

/// Whether `assumed` keeps two accesses apart where `reached` holds, and leaves them alive.
bool keepsApart(Context &context, Term assumed, Term reached, const Overlap &overlap);

} // namespace hetcheck
