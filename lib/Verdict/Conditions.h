// Finds excuses under which a fault is proved not to exist.
#pragma once

#include "Excuses.h"

namespace hetcheck {

/// Those of `excuses` that can hold together with the code alive, the earlier ones preferred.
std::vector<Excuse> compatible(Context &context, const Fault &fault, std::vector<Excuse> excuses);

/// As few conditions as were easy to find that remove the fault and leave the code alive: some of
/// `excuses`, which are compatible, and what strides need. Nothing if there are none.
std::optional<std::vector<Condition>> conditionsFor(Context &context, const Fault &fault,
                                                    const Names &names,
                                                    std::vector<Excuse> excuses);

} // namespace hetcheck
