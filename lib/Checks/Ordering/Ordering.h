// The checks on the order of the host's and the devices' work.
//
// Each run is replayed under a few choices of its inputs (Scenarios.h). A replay gives a timeline
// of operations (Timeline.h) with a happens-before graph (Graph.h) and the bytes that each touches
// (Footprint.h). So every finding has a witness by construction.
#pragma once

#include "Hazards.h"

namespace hetcheck {

/// Runs those of the following that are enabled, on every timeline.
void checkOrdering(Context &context);

namespace ordering {

/// The places that a check has a certain finding for, so that a fault is reported once.
using Reported = std::set<std::pair<Place, Place>>;

void checkMissingWait(const Study &study, Reported &reported);
void checkStreamRace(const Study &study, Reported &reported);
void checkMissingCopyBack(const Study &study, Reported &reported);
void checkUninitializedDeviceRead(const Study &study, Reported &reported);

} // namespace ordering
} // namespace hetcheck
