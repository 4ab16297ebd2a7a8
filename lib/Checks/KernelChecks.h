// The checks of one launch. Each is named after the fault that it reports.
#pragma once

#include "Context.h"
#include "Effort.h"

namespace hetcheck {

/// Returns the places of the stores that were reported, so that their loads are not as well.
std::set<Place> checkOverlappingWrite(Context &context, const Launch &launch, Effort &effort);
void checkReadWriteRace(Context &context, const Launch &launch, Effort &effort,
                        const std::set<Place> &reported);
/// True if the launch certainly has one, which leaves its barrier intervals without meaning.
bool checkDivergentBarrier(Context &context, const Launch &launch);
void checkWarpMask(Context &context, const Launch &launch);
void checkUninitializedRead(Context &context, const Launch &launch);

/// Runs them all on each launch that differs from those before it.
void checkKernels(Context &context, const std::function<bool(const Kernel &)> &isWanted);

} // namespace hetcheck
