// What may keep the two accesses of a conflict apart, although the clocks do not show it.
#pragma once

#include "hetcheck/Analysis/Conflicts.h"
#include "hetcheck/Analysis/Doubt.h"

namespace hetcheck {

/// Code that was not understood and may hold one of them back; null if there is none.
const Gap *gapBefore(const Conflict &conflict);

/// A hand-made lock or hand-over, pointers that may differ, or tests that may exclude each other.
/// `coversPolling` is as HappensBefore gives it.
Doubt doubtAbout(const Conflict &conflict, bool coversPolling);

/// The condition that no warp operation lies between them. Lanes of one warp may be ordered by a
/// barrier of part of the warp, or because a shuffle cannot end before the load that feeds it.
Term isUnorderedInWarp(const Conflict &conflict);

/// The atomic by which one work-item tells other groups that its group has stored, if nothing holds
/// it back until the rest of the group has; otherwise null.
///   partial[i] = sum;   __threadfence();   if (threadIdx.x == 0) last = atomicInc(&done, n) == n;
///   __syncthreads();    if (last) total += partial[j];
const Access *earlySignal(const Conflict &conflict);

/// Such an atomic in a launch that has no fence to publish the store; otherwise null.
///   partial[blockIdx.x] = sum;   last = atomicInc(&done, n) == n;
///   __syncthreads();             if (last) total += partial[j];
const Access *unfencedSignal(const Conflict &conflict);

} // namespace hetcheck
