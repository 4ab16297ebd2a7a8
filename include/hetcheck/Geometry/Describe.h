// Rects, violations and corrections in words. No text here ends in a full stop or a newline.
#pragma once

#include "hetcheck/Geometry/Check.h"
#include "hetcheck/Geometry/Mend.h"

#include <string>
#include <string_view>
#include <vector>

namespace hetcheck::geometry {

/// The terms with their units, a line for the region and a line for each side.
std::vector<std::string> describeArguments(const Rect &rect);

/// Such as "the region ends at byte 1536 of the destination, which has 384 bytes".
std::string describe(const Rect &rect, const Violation &violation);

/// The fault, then the terms that change, such as
/// "the height is in bytes but counts rows: pass region {48 bytes, 8 rows, 1 slice}".
std::string describe(const Rect &written, const Correction &correction);

/// A name for logs that stays the same between releases, such as "out-of-bounds".
std::string_view nameOf(Rule rule);

} // namespace hetcheck::geometry
