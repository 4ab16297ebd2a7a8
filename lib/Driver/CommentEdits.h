// Keeps a cached result through an edit to the comments of a header.
#pragma once

#include "CheckFile.h"

namespace hetcheck {

/// Notes in the result what code each of its headers has, and which of that code it speaks of.
void noteCodeOfHeaders(FileResult &result, const Inputs &inputs);

/// Moves the result's places to where their code now is. False if more than comments has changed,
/// or if a line has moved that a message names.
bool followEdit(FileResult &result, const std::string &header);

} // namespace hetcheck
