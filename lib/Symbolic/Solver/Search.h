// The search over cases. Each node solves its facts as a linear system. If there is a solution it
// is replayed, and if the replay fails, the node splits in a way that rules that solution out.
#pragma once

#include "Splitter.h"

namespace hetcheck::symbolic {

Solution search(const Query &query, Splitter &splitter, const Strategy &strategy, Budget &budget);

} // namespace hetcheck::symbolic
