// The parts that the messages of the ordering checks share.
#pragma once

#include "Wording.h"
#include "hetcheck/Analysis/Hazards.h"

namespace hetcheck::ordering {

/// "'name'", or "the memory".
std::string nameOf(const Study &study, ObjectId object);
/// "kernel 'name'", or the API's name for the command.
std::string nameOf(const Study &study, const Operation &command);
/// "'name'" or "the default stream"; empty if the command's queue has no name.
std::string queueNameOf(const Study &study, const Operation &command);
/// "reads", or with `isOngoing` "reading".
std::string_view verbFor(const Touch &touch, bool isOngoing = false);

/// Where a command is handed over, as the finding's counterpart, and where it touches the bytes.
void noteCommand(const Study &study, const Operation &command, const Touch &touch,
                 Finding &finding);
void noteAccess(const Study &study, const Operation &command, const Touch &touch, Finding &finding);
/// The waits between the two operations of a hazard, and why they do not cover the earlier.
void noteWaits(const Study &study, const Hazard &hazard, Finding &finding);
/// `advice` is the API's own, and may be empty.
void noteAdvice(std::string_view advice, std::string_view fallback, Finding &finding);
/// The two operations of a hazard and those between, with a column for the host and each queue.
std::string drawTimeline(const Study &study, const Hazard &hazard);

} // namespace hetcheck::ordering
