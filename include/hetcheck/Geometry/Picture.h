// Small text pictures of regions in an allocation.
#pragma once

#include "hetcheck/Geometry/Rect.h"

#include <string>
#include <vector>

namespace hetcheck::geometry {

/// Columns [x, x + width) of rows [y, y + height). It may lie partly outside the allocation.
struct Box {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  char mark = '#';
};

struct Panel {
  /// Such as "as written".
  std::string title;
  std::vector<Box> boxes;
};

/// Draws the panels side by side under the caption, each on a grid of `columns` by `rows` that is
/// scaled down if it is large. A cell is '.' if untouched, a box's mark, '*' where boxes with
/// different marks share an element, or '!' outside the grid. Every line ends in a newline.
/// An empty grid gives an empty string.
std::string drawPanels(const std::string &caption, std::uint64_t columns, std::uint64_t rows,
                       const std::vector<Panel> &panels);

/// Draws one side's allocation with the bytes that `written` touches, beside those that `meant`
/// touches if that is not null. Empty if too little is known of the allocation.
std::string drawRect(const Rect &written, const Rect *meant, Role role);

} // namespace hetcheck::geometry
