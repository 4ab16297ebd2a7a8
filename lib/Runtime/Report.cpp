#include "Report.h"

#include "Launch/Output.h"
#include "Process.h"
#include "Stack.h"
#include "hetcheck/Geometry/Describe.h"
#include "hetcheck/Geometry/Footprint.h"
#include "hetcheck/Geometry/Picture.h"
#include "hetcheck/Runtime/Shim.hpp"

#include <fmt/format.h>

#include <set>

#include <unistd.h>

namespace hetcheck::runtime {
namespace {

/// Reports of one process. Later violations are only counted, which bounds memory and output.
constexpr std::size_t reportLimit = 100;

struct Reported {
  std::set<std::pair<Stack, geometry::Rule>> faults;
};

bool isNew(const Stack &stack, geometry::Rule rule) {
  auto &faults = immortal<Reported>().faults;
  const auto lock = lockTables();
  return faults.size() < reportLimit && faults.emplace(stack, rule).second;
}

void appendOrWarn(const std::string &path, std::string_view text) {
  static std::atomic<bool> hasWarned = false;
  if (!appendToFile(path, text) && !hasWarned.exchange(true))
    printToStderr("hetcheck: warning: cannot write " + path + '\n');
}

std::string indented(std::string_view lines) {
  std::string text;
  for (const char letter : lines) {
    if (letter != '\n' && (text.empty() || text.back() == '\n')) text += "    ";
    text += letter;
  }
  return text;
}

std::string directionOf(const Call &call) {
  return shim::directionOf(call.source.space, call.destination.space);
}

std::string textOf(const Call &call, const Fault &fault, const Diagnosis &diagnosis,
                   const std::vector<Frame> &frames) {
  const std::string where = frames.empty() ? "hetcheck" : frames.front().location();
  std::string text =
      fmt::format("{}: error: {}: {} [{}]\n", where, call.name, diagnosis.message, diagnosis.check);
  text += fmt::format("  call: {}, {}\n", call.name, directionOf(call));
  for (const std::string &line : geometry::describeArguments(fault.rect))
    text += "    " + line + '\n';
  for (const geometry::Violation &violation : fault.violations)
    text += fmt::format("  rule {}: {}\n", nameOf(violation.rule), describe(fault.rect, violation));
  if (!diagnosis.correction.empty()) text += "  fix: " + diagnosis.correction + '\n';
  text += indented(diagnosis.picture);
  if (fault.isRefused) text += "  the call was stopped before it could overrun memory\n";
  for (const Frame &frame : frames)
    text += fmt::format("  {} {} at {}\n", &frame == &frames.front() ? "in" : "called from",
                        frame.function.empty() ? "a function" : frame.function, frame.location());
  return text;
}

std::string jsonOf(const geometry::Xyz &terms) {
  return fmt::format("[{},{},{}]", terms.x, terms.y, terms.z);
}

std::string jsonOf(const geometry::Rect &rect, const geometry::Side *side) {
  if (!side) return "null";
  const geometry::Footprint bytes = footprintOf(rect, *side);
  const auto &size = side->allocation.size;
  return fmt::format(R"({{"origin":{},"row_pitch":{},"slice_pitch":{},"offset":{},"size":{}}})",
                     jsonOf(bytes.origin), bytes.rowPitch, bytes.slicePitch, side->offset,
                     size ? std::to_string(*size) : "null");
}

std::string jsonOf(const Call &call, const Fault &fault, const Diagnosis &diagnosis,
                   const std::vector<Frame> &frames) {
  const geometry::Rect &rect = fault.rect;
  const bool hasLine = !frames.empty() && frames.front().line != 0;
  return fmt::format(
      R"({{"version":1,"kind":"violation","check":"{}","rule":"{}","message":{},"fix":{},)"
      R"("path":{},"line":{},"call":{},"direction":"{}","region":{},"source":{},)"
      R"("destination":{},"stopped":{},"pid":{}}})"
      "\n",
      diagnosis.check, nameOf(fault.violations.front().rule), jsonString(diagnosis.message),
      diagnosis.correction.empty() ? "null" : jsonString(diagnosis.correction),
      hasLine ? jsonString(frames.front().path) : "null",
      hasLine ? std::to_string(frames.front().line) : "null", jsonString(call.name),
      directionOf(call), jsonOf(footprintOf(rect, rect.destination).extent),
      jsonOf(rect, rect.side(geometry::Role::Source)), jsonOf(rect, &rect.destination),
      fault.isRefused, getpid());
}

std::string traceOf(std::string_view role, const geometry::Rect &rect, const geometry::Side &side) {
  const geometry::Footprint bytes = footprintOf(rect, side);
  std::string text =
      fmt::format(" {}_origin={},{},{}", role, bytes.origin.x, bytes.origin.y, bytes.origin.z);
  if (!side.isArray) text += fmt::format(" {}_pitch={},{}", role, bytes.rowPitch, bytes.slicePitch);
  return text;
}

} // namespace

Diagnosis diagnose(const Fault &fault) {
  const geometry::Violation &first = fault.violations.front();
  const auto correction = geometry::findCorrection(fault.rect);
  const bool isReversed = correction && reversesAxes(correction->mend) && correction->fitsExactly;
  return {isReversed ? "reversed-axes" : "rect-geometry", describe(fault.rect, first),
          correction ? describe(fault.rect, *correction) : "",
          drawRect(fault.rect, correction ? &correction->rect : nullptr, first.role)};
}

void report(const Call &call, const Fault &fault) {
  const Stack stack = captureStack();
  if (!isNew(stack, fault.violations.front().rule)) return;
  ++tally().reports;
  const Diagnosis diagnosis = diagnose(fault);
  const std::vector<Frame> frames = callersIn(stack);
  printToStderr(textOf(call, fault, diagnosis, frames));
  if (!options().log.empty()) appendOrWarn(options().log, jsonOf(call, fault, diagnosis, frames));
}

void trace(const Call &call, const geometry::Rect &rect) {
  const geometry::Xyz region = footprintOf(rect, rect.destination).extent;
  const std::string line = fmt::format(
      "hetcheck: copy {} {} region={},{},{}{}{}{}\n", call.name, directionOf(call), region.x,
      region.y, region.z, rect.source ? traceOf("src", rect, *rect.source) : "",
      traceOf("dst", rect, rect.destination), call.widthUnit == 0 ? " unchecked" : "");
  if (options().traceFile.empty())
    printToStderr(line);
  else
    appendOrWarn(options().traceFile, line);
}

} // namespace hetcheck::runtime
