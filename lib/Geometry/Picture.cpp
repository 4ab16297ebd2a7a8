#include "hetcheck/Geometry/Picture.h"

#include "hetcheck/Geometry/Footprint.h"

#include <algorithm>
#include <numeric>

namespace hetcheck::geometry {
namespace {

constexpr std::uint64_t maxColumns = 24;
constexpr std::uint64_t maxRows = 12;
/// Cells drawn beyond each edge of the grid. The outermost stands for all that lies further out.
constexpr std::int64_t margin = 3;
/// A region whose rows do not line up with the allocation's is drawn from this many of them.
constexpr std::uint64_t maxSampledRows = 1024;
/// Coordinates are cut to this, so that their sums cannot overflow.
constexpr std::int64_t farthest = std::int64_t{1} << 61;

std::int64_t limited(std::uint64_t value) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(value, farthest));
}

struct Span {
  std::int64_t begin;
  std::int64_t end;
  Span(std::int64_t at, std::uint64_t count)
      : begin(std::clamp(at, -farthest, farthest)), end(begin + limited(count)) {}
};

/// Maps the elements of one axis to cells; those of the grid are [0, cells).
struct Axis {
  std::int64_t extent;
  std::int64_t step;
  std::int64_t cells;
  std::int64_t first = 0;
  std::int64_t last;

  Axis(std::uint64_t elements, std::uint64_t limit)
      : extent(limited(elements)), step((extent - 1) / limited(limit) + 1),
        cells((extent - 1) / step + 1), last(cells - 1) {}

  std::int64_t cellOf(std::int64_t element) const {
    if (element < 0) return std::max(-margin, (element + 1) / step - 1);
    if (element < extent) return element / step;
    return cells + std::min(margin - 1, (element - extent) / step);
  }
  void include(const Span &span) {
    first = std::min(first, cellOf(span.begin));
    last = std::max(last, cellOf(span.end - 1));
  }
  bool isInside(std::int64_t cell) const { return cell >= 0 && cell < cells; }
};

std::vector<std::string> paint(const Axis &across, const Axis &down,
                               const std::vector<Box> &boxes) {
  std::vector<std::string> lines(down.last - down.first + 1,
                                 std::string(across.last - across.first + 1, ' '));
  const auto fill = [&](const Span &x, const Span &y, char mark) {
    if (x.begin >= x.end || y.begin >= y.end) return;
    for (std::int64_t row = down.cellOf(y.begin); row <= down.cellOf(y.end - 1); ++row)
      for (std::int64_t cell = across.cellOf(x.begin); cell <= across.cellOf(x.end - 1); ++cell)
        lines[row - down.first][cell - across.first] =
            down.isInside(row) && across.isInside(cell) ? mark : '!';
  };
  const auto common = [](Span a, const Span &b) {
    a.begin = std::max(a.begin, b.begin);
    a.end = std::min(a.end, b.end);
    return a;
  };
  fill(Span(0, across.extent), Span(0, down.extent), '.');
  for (const Box &box : boxes) fill({box.x, box.width}, {box.y, box.height}, box.mark);
  for (const Box &a : boxes)
    for (const Box &b : boxes)
      if (a.mark < b.mark)
        fill(common({a.x, a.width}, {b.x, b.width}), common({a.y, a.height}, {b.y, b.height}), '*');
  return lines;
}

/// The allocation as rows of columns, with its slices one under another.
struct Grid {
  std::uint64_t pitch = 0;
  std::uint64_t rowWidth = 0;
  std::uint64_t rows = 0;
  /// Bytes in a column.
  std::uint64_t unit = 1;
};

Grid gridOf(const Rect &rect, const Side &side) {
  const Allocation &memory = side.allocation;
  Grid grid;
  grid.pitch = allocatedPitch(memory);
  if (grid.pitch == 0) grid.pitch = footprintOf(rect, side).rowPitch;
  if (grid.pitch == 0) return grid;
  grid.rowWidth = memory.rowWidth.value_or(grid.pitch);
  if (memory.rows)
    grid.rows = times(*memory.rows, memory.slices.value_or(1));
  else if (memory.size > 0U)
    grid.rows = (*memory.size - 1) / grid.pitch + 1;
  grid.unit = std::gcd(memory.elementSize.value_or(1), std::gcd(grid.pitch, grid.rowWidth));
  return grid;
}

std::vector<Box> boxesOf(const Rect &rect, const Side &side, const Grid &grid) {
  const Footprint bytes = footprintOf(rect, side);
  std::vector<Box> boxes;
  if (bytes.isEmpty()) return boxes;
  const auto add = [&](std::uint64_t x, std::uint64_t y, std::uint64_t width, std::uint64_t rows) {
    const std::uint64_t first = x / grid.unit;
    boxes.push_back(
        {limited(first), limited(y), (plus(x, width) - 1) / grid.unit - first + 1, rows});
  };
  const auto eachSample = [](std::uint64_t total, const auto &action) {
    for (std::uint64_t at = 0; at < total; at = plus(at, total / maxSampledRows + 1)) action(at);
    action(total - 1);
  };
  if (side.isArray || bytes.rowPitch == grid.pitch) {
    eachSample(bytes.extent.z, [&](std::uint64_t slice) {
      const std::uint64_t begin = plus(bytes.begin, times(slice, bytes.slicePitch));
      const std::uint64_t x = side.isArray ? bytes.origin.x : begin % grid.pitch;
      add(x, (begin - std::min(x, begin)) / grid.pitch, bytes.extent.x, bytes.extent.y);
    });
    return boxes;
  }
  eachSample(bytes.rowCount(), [&](std::uint64_t row) {
    const std::uint64_t begin = bytes.rowBegin(row);
    const std::uint64_t x = begin % grid.pitch;
    const std::uint64_t y = begin / grid.pitch;
    const std::uint64_t head = std::min(bytes.extent.x, grid.pitch - x);
    const std::uint64_t rest = bytes.extent.x - head;
    add(x, y, head, 1);
    if (rest >= grid.pitch) add(0, plus(y, 1), grid.pitch, rest / grid.pitch);
    if (rest % grid.pitch != 0) add(0, plus(y, rest / grid.pitch + 1), rest % grid.pitch, 1);
  });
  return boxes;
}

} // namespace

std::string drawPanels(const std::string &caption, std::uint64_t columns, std::uint64_t rows,
                       const std::vector<Panel> &panels) {
  if (columns == 0 || rows == 0 || panels.empty()) return {};
  Axis across(columns, maxColumns);
  Axis down(rows, maxRows);
  for (const Panel &panel : panels)
    for (const Box &box : panel.boxes) {
      if (box.width == 0 || box.height == 0) continue;
      across.include({box.x, box.width});
      down.include({box.y, box.height});
    }

  std::vector<std::string> lines(down.last - down.first + 2);
  bool hasOutside = false;
  for (const Panel &panel : panels) {
    std::vector<std::string> painted = paint(across, down, panel.boxes);
    for (const std::string &line : painted) hasOutside |= line.find('!') != std::string::npos;
    const std::size_t width = std::max(panel.title.size(), painted.front().size()) + 3;
    painted.insert(painted.begin(), panel.title);
    for (std::size_t index = 0; index < lines.size(); ++index)
      lines[index] += painted[index] + std::string(width - painted[index].size(), ' ');
  }

  std::string text = caption;
  if (across.step > 1 || down.step > 1)
    text += "; a cell is " + std::to_string(across.step) + " wide and " +
            std::to_string(down.step) + " high";
  text += hasOutside ? "; ! is outside\n" : "\n";
  for (const std::string &line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string drawRect(const Rect &written, const Rect *meant, Role role) {
  const Side *side = written.side(role);
  if (!side) return {};
  const Grid grid = meant ? gridOf(*meant, *meant->side(role)) : gridOf(written, *side);
  if (grid.rows == 0) return {};
  std::vector<Panel> panels{{"as written", boxesOf(written, *side, grid)}};
  if (meant) panels.push_back({"as meant", boxesOf(*meant, *meant->side(role), grid)});

  const Allocation &memory = side->allocation;
  const std::uint64_t columns = grid.rowWidth / grid.unit;
  std::string caption = role == Role::Source ? "source: " : "destination: ";
  if (memory.rows && memory.slices > 1U)
    caption += std::to_string(*memory.slices) + " slices of " + std::to_string(*memory.rows);
  else
    caption += std::to_string(grid.rows);
  caption += (caption.ends_with(" 1") ? " row of " : " rows of ") + std::to_string(columns) +
             (grid.unit == 1 ? " bytes" : " elements");
  return drawPanels(caption, columns, grid.rows, panels);
}

} // namespace hetcheck::geometry
