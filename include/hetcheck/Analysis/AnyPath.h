// What a run's events may do under any inputs, and not only under those of one replay.
#pragma once

#include "hetcheck/Model/Program.h"

#include <set>

namespace hetcheck::ordering {

/// Whether the event is a copy that may read the object.
bool copiesFrom(const HostEvent &event, ObjectId source);

bool isCopiedOnAnyPath(const HostRun &run, ObjectId source);

/// The objects that the events' commands, or the host once a device knows them, may write.
std::set<ObjectId> writtenBy(const Program &program, std::span<const HostEvent> events);

} // namespace hetcheck::ordering
