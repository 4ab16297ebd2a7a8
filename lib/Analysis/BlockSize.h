// The block size at which a kernel is judged when nothing fixes one.
#pragma once

#include "hetcheck/Model/Launch.h"

#include <deque>

namespace hetcheck {

/// The largest power of two that the kernel's own constants make room for: its tile pitches,
/// strides and shared arrays. Where they say nothing, a small usual size.
std::array<Int, 3> plausibleBlockSize(const Launch &launch,
                                      const std::deque<MemoryObject> &objects);

} // namespace hetcheck
