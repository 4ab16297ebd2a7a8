// The 2D and 3D copies and fills of a program, with their terms as they were passed.
#pragma once

#include "hetcheck/Geometry/Rect.h"
#include "hetcheck/Model/Program.h"

#include <map>

namespace hetcheck {

/// The shape that a pitched allocation, a CUDA array or an image was made with.
struct RectLayout {
  /// Bytes from one row to the next; null for an array or image.
  Term pitch;
  /// The width of a row in units of `unit` bytes, the rows of a slice, and the slices.
  Axes extent;
  /// 1 for a pitched allocation; the size of a pixel, or 0 if that is not known.
  std::uint32_t unit = 1;
  /// An image that is neither a volume nor an array of images.
  bool isFlat = false;
  /// An array of 1D images, which `extent` has as its rows.
  bool isArrayOfRows = false;
};

/// One end of a copy. A null term is 0. See geometry::Side for the terms.
struct RectSide {
  Term address;
  Axes origin;
  Term rowPitch, slicePitch;
  bool isArray = false;
  /// Whether these count elements, not bytes.
  bool originInElements = false, pitchInElements = false;
};

struct RectCopy {
  /// The API's name for it, for messages.
  std::string name;
  geometry::Api api = geometry::Api::BufferRect;
  Axes region;
  bool widthInElements = false;
  /// Of the elements that the call counts in; 0 if they are those of the array that takes part.
  std::uint32_t elementSize = 0;
  /// Absent for a fill.
  std::optional<RectSide> source;
  RectSide destination;

  const Site *site = nullptr;
  Term guard;
  /// Index into Program::runs.
  std::size_t run = 0;
};

struct Rects {
  std::vector<RectCopy> copies;
  std::map<ObjectId, RectLayout> layouts;
};

} // namespace hetcheck
