#include "Launch/Options.h"

#include "hetcheck/Geometry/Footprint.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace hetcheck::runtime {
namespace {

constexpr std::pair<std::string_view, bool Options::*> switches[] = {
    {"abort", &Options::abort},
    {"trace", &Options::trace},
    {"heap", &Options::heap},
    {"quiet", &Options::quiet},
    {"require_copies", &Options::requireCopies}};

constexpr std::pair<std::string_view, std::uint64_t> elementTypes[] = {
    {"char", 1}, {"short", 2}, {"half", 2}, {"int", 4}, {"float", 4}, {"long", 8}, {"double", 8}};

std::optional<std::uint64_t> parseNumber(std::string_view text) {
  std::uint64_t number = 0;
  const char *last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, number);
  if (error != std::errc() || end != last) return std::nullopt;
  return number;
}

/// A C array type such as `float[6][10]`, which leaves no doubt about the order of the axes.
std::optional<hetcheck_shape> parseShape(std::string_view text) {
  const std::string_view type = text.substr(0, text.find('['));
  hetcheck_shape shape{parseNumber(type).value_or(0), 1, 1, 1, 0};
  for (const auto &[name, size] : elementTypes)
    if (name == type) shape.element_size = size;
  text.remove_prefix(type.size());
  int rank = 0;
  for (; !text.empty(); ++rank) {
    const std::size_t close = text.find(']');
    if (rank == 3 || text.front() != '[' || close == std::string_view::npos) return std::nullopt;
    const std::uint64_t extent = parseNumber(text.substr(1, close - 1)).value_or(0);
    if (extent == 0) return std::nullopt;
    shape = {shape.element_size, extent, shape.x, shape.y, 0};
    text.remove_prefix(close + 1);
  }
  if (rank == 0 || sizeOf(shape) == 0) return std::nullopt;
  return shape;
}

std::optional<std::string> applySetting(std::string_view setting, Options &options) {
  const std::string key(setting.substr(0, setting.find('=')));
  const bool isBare = key.size() == setting.size();
  const std::string value(isBare ? "" : setting.substr(key.size() + 1));
  const auto expected = [&](const char *what) {
    return "'" + key + "' takes " + what + ", not '" + value + "'";
  };
  for (const auto &[name, member] : switches) {
    if (name != key) continue;
    const bool isOn = isBare || value == "1" || value == "true";
    if (!isOn && value != "0" && value != "false") return expected("0 or 1");
    options.*member = isOn;
    return std::nullopt;
  }
  if (key == "log" || key == "trace_file") {
    if (value.empty()) return expected("a path");
    (key == "log" ? options.log : options.traceFile) = value;
    options.trace |= key == "trace_file";
  } else if (key == "exit_code") {
    const auto code = parseNumber(value);
    if (!code || *code > 255) return expected("a number from 0 to 255");
    options.exitCode = static_cast<int>(*code);
  } else if (key == "shape") {
    const auto shape = parseShape(value);
    if (!shape) return expected("an array type such as float[6][10], or 4[6][10]");
    options.shapes.push_back(*shape);
  } else {
    return "unknown option '" + key +
           "'; there are abort, exit_code, heap, log, quiet, require_copies, shape, trace and "
           "trace_file";
  }
  return std::nullopt;
}

} // namespace

std::optional<std::string> parseOptions(std::string_view text, Options &options) {
  constexpr std::string_view separators = ":, \t\r\n";
  std::string setting;
  char quote = 0;
  for (const char letter : text) {
    if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '\'' || letter == '"')) {
      quote = letter;
    } else if (quote != 0 || separators.find(letter) == std::string_view::npos) {
      setting += letter;
    } else if (!setting.empty()) {
      if (auto error = applySetting(std::exchange(setting, {}), options)) return error;
    }
  }
  if (quote != 0) return "a quote is not closed";
  return setting.empty() ? std::nullopt : applySetting(setting, options);
}

std::string spellOption(std::string_view key, std::string_view value) {
  std::string text = std::string(key) + "='";
  for (const char letter : value) text += letter == '\'' ? R"('"'"')" : std::string(1, letter);
  return text + "'";
}

std::uint64_t sizeOf(const hetcheck_shape &shape) {
  using geometry::times;
  const std::uint64_t row = times(shape.element_size, shape.x);
  const std::uint64_t pitch = shape.row_pitch != 0 ? shape.row_pitch : row;
  const std::uint64_t rows =
      times(std::max<std::uint64_t>(shape.y, 1), std::max<std::uint64_t>(shape.z, 1));
  const std::uint64_t size = times(pitch, rows);
  return row == 0 || pitch < row || size > geometry::largestOffset ? 0 : size;
}

} // namespace hetcheck::runtime
