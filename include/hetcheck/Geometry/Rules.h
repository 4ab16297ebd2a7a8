// What each family of entry points demands of its terms.
#pragma once

#include "hetcheck/Geometry/Rect.h"

namespace hetcheck::geometry {

/// How the distance between slices is given.
enum class SliceTerm : std::uint8_t { None, Bytes, Rows };

/// What a zero in the region means.
enum class ZeroTerm : std::uint8_t {
  Refused,
  /// A zero height is refused; a zero width copies nothing.
  HeightRefused,
  /// The call succeeds and copies nothing.
  Empty,
  /// A zero depth marks a 2D copy; other zeros copy nothing.
  DepthMeans2D,
};

/// Where a vendor leaves a point open, the table has the reading that accepts more calls.
struct Rules {
  Api api;
  SliceTerm sliceTerm = SliceTerm::None;
  ZeroTerm zeroTerm = ZeroTerm::Empty;
  bool hasOrigins = false;
  /// A zero row pitch stands for the width.
  bool packsRows = false;
  /// A zero slice pitch stands for the height.
  bool packsSlices = false;
  /// The row pitch is not looked at when there is one row.
  bool ignoresLonePitch = false;
  /// The row pitch must hold the origin's x as well as the width, and packed slices have no room
  /// for an origin's y.
  bool pitchHoldsOrigin = false;
  /// The slice pitch must be a multiple of the row pitch, and one buffer on both sides must have
  /// one of its pitches the same on both.
  bool hasBufferPitchRules = false;
};

const Rules &rulesOf(Api api);

} // namespace hetcheck::geometry
