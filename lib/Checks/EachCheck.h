// The checks, each named after the fault that it reports, and the loops that run them.
#pragma once

#include "CheckContext.h"
#include "hetcheck/Analysis/Hazards.h"

namespace hetcheck {

// Of one launch

/// True if the launch certainly has one, which leaves its barrier intervals without meaning.
bool checkDivergentBarrier(CheckContext &context, const Launch &launch);
void checkWarpMask(CheckContext &context, const Launch &launch);
/// Returns the places of the stores that were reported, so that their loads are not as well.
std::set<Place> checkOverlappingWrite(CheckContext &context, const Launch &launch, Effort &effort);
void checkReadWriteRace(CheckContext &context, const Launch &launch, Effort &effort,
                        const std::set<Place> &reported);
void checkUninitializedRead(CheckContext &context, const Launch &launch);

/// Runs those on each launch that differs from the ones before it.
void checkLaunches(CheckContext &context, const std::function<bool(const Kernel &)> &isWanted);

// Of the whole program

/// Marks the launches that it explains, so it must run before the checks of their symptoms.
void checkReversedAxes(CheckContext &context);
void checkOutOfBounds(CheckContext &context);
/// Reports a range that reaches a rect unreversed as reversed-axes.
void checkRectGeometry(CheckContext &context);
/// For distributed tasks. Reported as overlapping-write and as uninitialized-read.
void checkOverlappingChunks(CheckContext &context);
void checkUnwrittenRegions(CheckContext &context);

// Of one timeline of the host's and the devices' work

namespace ordering {

/// The places that a check has a certain finding for, so that a fault is reported once.
using Reported = std::set<std::pair<Place, Place>>;

void checkMissingWait(const Study &study, Ledger &ledger, Reported &reported);
void checkStreamRace(const Study &study, Ledger &ledger, Reported &reported);
void checkMissingCopyBack(const Study &study, Ledger &ledger, Reported &reported);
void checkUninitializedDeviceRead(const Study &study, Ledger &ledger, Reported &reported);

} // namespace ordering

/// Replays each run under a few choices of its inputs, and runs those on each timeline. So every
/// finding has a witness by construction.
void checkTimelines(CheckContext &context);

} // namespace hetcheck
