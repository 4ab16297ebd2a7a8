#include "Wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hetcheck {
namespace {

/// In the order that the API writes, without the axes of size 1 at the end.
std::string describeAxes(const Launch &launch, const Valuation &values, const Axes &terms,
                         const Axes &sizes, const char *separator) {
  unsigned rank = launch.rank;
  while (!launch.lastAxisFirst && rank > 1 && sizes[rank - 1].is(1)) --rank;
  std::vector<std::string> parts;
  for (unsigned axis = 0; axis < rank; ++axis)
    parts.push_back(toString(values(terms[axis]).value_or(0)));
  if (launch.lastAxisFirst) std::ranges::reverse(parts);
  const std::string text = fmt::format("{}", fmt::join(parts, separator));
  return rank > 1 && *separator == ',' ? "(" + text + ")" : text;
}

bool isKnown(const Valuation &values, const Axes &sizes) {
  return std::ranges::all_of(sizes, [&](Term size) { return values(size).has_value(); });
}

/// The sizes of a launch may come from far away.
void addCallsFromOtherFiles(Finding &finding, const Site *launch) {
  const Site *site = launch;
  while (site && site->place.path == launch->place.path) site = site->caller;
  if (site) addCallChain(finding, launch);
}

} // namespace

std::string itemWord(const Launch &launch) { return std::string(launch.words->item); }
std::string groupWord(const Launch &launch) { return std::string(launch.words->group); }

std::string describeItem(const Launch &launch, const Valuation &values, const Axes &local,
                         const Axes &group, bool namesGroup) {
  const std::string groupText = describeAxes(launch, values, group, launch.gridSize, ", ");
  if (!launch.hasGroups) return itemWord(launch) + " " + groupText;
  const std::string item =
      itemWord(launch) + " " + describeAxes(launch, values, local, launch.blockSize, ", ");
  return namesGroup ? fmt::format("{} of {} {}", item, groupWord(launch), groupText) : item;
}

std::string describeElement(const MemoryObject &object, const Valuation &values, Int offset,
                            Int size) {
  if (object.size && object.size.is(size) && object.shape.empty()) return object.name;
  const Int unit = object.elementSize != 0 ? object.elementSize : size;
  const bool isNamed = object.name.find(' ') == std::string::npos;
  if (unit <= 0 || offset % unit != 0)
    return fmt::format("byte {} of {}", toString(offset), object.name);
  Int index = offset / unit;
  if (!isNamed) return fmt::format("element {} of {}", toString(index), object.name);
  std::string subscripts;
  for (std::size_t axis = object.shape.size(); axis-- > 1;) {
    const Int extent = values(object.shape[axis]).value_or(0);
    if (extent <= 0) break;
    subscripts.insert(0, "[" + toString(index % extent) + "]");
    index /= extent;
  }
  return fmt::format("{}[{}]{}", object.name, toString(index), subscripts);
}

void addCallChain(Finding &finding, const Site *site) {
  for (; site && site->caller; site = site->caller) {
    const bool isLambda = site->function.find(' ') != std::string::npos;
    const Note note{
        .place = site->caller->place,
        .message = fmt::format("in {1}{0}{1}, called here", site->function, isLambda ? "" : "'"),
        .isStep = true};
    if (std::ranges::none_of(finding.notes, [&](const Note &other) {
          return other.place == note.place && other.message == note.message;
        }))
      finding.notes.push_back(note);
  }
}

void addLaunchNote(Finding &finding, const Program &program, const Launch &launch,
                   const Valuation &values) {
  if (launch.isRegion) {
    finding.notes.push_back(
        {.place = launch.site->place, .message = "in this region", .isStep = true});
    return addCallsFromOtherFiles(finding, launch.site);
  }
  const auto sizes = [&](const Axes &terms) {
    return describeAxes(launch, values, terms, terms, " x ");
  };
  std::string text = launch.site ? "launched" : "no launch is visible; checked";
  if (!launch.hasGroups && isKnown(values, launch.gridSize))
    text += fmt::format(" over {} {}s", sizes(launch.gridSize), itemWord(launch));
  else if (launch.hasGroups && isKnown(values, launch.blockSize))
    text += fmt::format(" with {} {}s per {}", sizes(launch.blockSize), itemWord(launch),
                        groupWord(launch));
  else
    text += " here";
  if (launch.hasGroups && isKnown(values, launch.blockSize) && isKnown(values, launch.gridSize))
    text += fmt::format(" and a grid of {}", sizes(launch.gridSize));
  finding.notes.push_back(
      {.place = launch.site ? launch.site->place : program.kernels[launch.kernel].place,
       .message = text,
       .isStep = true});
  addCallsFromOtherFiles(finding, launch.site);
}

const Site *inCommonFunction(const Site *site, const Site *other) {
  for (const Site *candidate = site; candidate; candidate = candidate->caller)
    for (const Site *theirs = other; theirs; theirs = theirs->caller)
      if (candidate->caller == theirs->caller) return candidate;
  return site;
}

} // namespace hetcheck
