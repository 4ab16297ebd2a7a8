// Keeps a finding certain only if it does not depend on what a stand-in was given.
#pragma once

#include "Reading.h"

namespace hetcheck {

/// Reads the file again with each other choice for each type and number that a certain finding
/// rests on. A choice that takes the fault away and leaves its code running makes it possible.
void tryOtherChoices(Reader &reader, Reading &reading);

} // namespace hetcheck
