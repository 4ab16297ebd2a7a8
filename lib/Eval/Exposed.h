// The memory that a call which is not followed is given.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

namespace hetcheck {

struct Exposed {
  Term address;
  /// Null if the callee may go past one object of the type.
  clang::QualType type;
  bool isWritable;
  /// What a pointer argument is declared to point at.
  clang::QualType element;
};

std::vector<Exposed> exposedBy(Call &call);

} // namespace hetcheck
