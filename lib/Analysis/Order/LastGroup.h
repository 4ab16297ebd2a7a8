// The group that draws the last ticket comes after all the others, and waits for none.
//   partial[blockIdx.x] = sum;   __threadfence();
//   if (atomicInc(&done, gridDim.x) == gridDim.x - 1) total = add(partial);
#pragma once

#include "hetcheck/Analysis/Context.h"

namespace hetcheck::order {

/// The counter by which `later`, of the last group, comes after `earlier` of any other, if it
/// starts at 0; otherwise 0.
ObjectId counterBetween(Context &context, const Launch &launch, const Access &earlier,
                        const Access &later);

} // namespace hetcheck::order
