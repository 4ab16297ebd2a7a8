// Decides whether a fault is certain: unless it has an excuse or a doubt. See docs/architecture.md.
#pragma once

#include "hetcheck/Analysis/Restatement.h"
#include "hetcheck/Verdict/Fault.h"

namespace hetcheck {

Ruling judge(Context &context, const Fault &fault);

/// The conditions under which the restated conflict does not exist, in the terms of `fault`, which
/// describes it. Nothing if none were found that can be stated and that leave the code alive.
std::optional<std::vector<Condition>> conditionsOfRestated(Context &context, const Fault &fault,
                                                           const Conflict &conflict,
                                                           Restatement &restatement);

/// Whether `assumed` keeps two accesses apart where `reached` holds, and leaves them alive.
bool keepsApart(Context &context, Term assumed, Term reached, const Overlap &overlap);

/// Whether `fault.assumed` and those of the fault's own excuses that are among `assumed` remove it.
/// That costs far less than to judge it.
bool isRuledOutBy(Context &context, const Fault &fault, std::span<const Condition> assumed);

} // namespace hetcheck
