// The group that draws the last ticket comes after all the others, and waits for none.
//   partial[blockIdx.x] = sum;   __threadfence();
//   if (atomicInc(&done, gridDim.x) == gridDim.x - 1) total = add(partial);
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck::order {

struct Handover {
  /// The counter, which must start at 0; none if it is seen to.
  ObjectId counter = 0;
  /// Only groups that agree in this draw from one element of it.
  Term column;
};

/// What puts `later`, of the last group, after `earlier` of the others.
std::optional<Handover> handoverBetween(Context &context, const Launch &launch,
                                        const Access &earlier, const Access &later);

} // namespace hetcheck::order
