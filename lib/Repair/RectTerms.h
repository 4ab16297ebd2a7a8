// The expressions that a call of a rect copy gives for its terms.
#pragma once

#include "Definitions.h"
#include "hetcheck/Model/Rects.h"

namespace hetcheck::repair {

/// Triples have x first. A term that is not written out is missing.
struct RectTerms {
  std::vector<Value> region;
  std::vector<std::vector<Value>> origins;
  std::vector<Value> rowPitches, slicePitches;
  /// All that goes into the call.
  std::vector<Value> slice;
};

RectTerms rectTermsOf(Code &code, const RectCopy &copy);

} // namespace hetcheck::repair
