// A view keeps its extents and its strides in two arrays, and an index that one extent bounds is
// multiplied by another's stride.
//   if (z < view.dims[2] && w < view.dims[3])
//     data[w * view.strides[2] + z * view.strides[3]] = 0;
#include "Crossings.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::axes {
namespace {

/// A kernel's argument of the form `owner.array[position]`.
struct Element {
  Term value;
  std::string_view name, owner, array, position;
};

std::vector<Element> elementsOf(const Launch &launch) {
  std::vector<Element> elements;
  for (const auto &[text, value] : launch.arguments) {
    const std::string_view name = text;
    const std::size_t bracket = name.rfind('[');
    const std::size_t dot = name.rfind('.');
    if (name.ends_with(']') && dot < bracket && value.op() == Op::Symbol)
      elements.push_back(
          {value, name, name.substr(0, dot), name.substr(0, bracket), name.substr(bracket)});
  }
  return elements;
}

/// An index, with the extent that bounds it and the stride that it is multiplied by.
struct Axis {
  const Element *extent, *stride;
};

std::vector<Axis> axesOf(const Access &access, std::span<const Element> elements) {
  std::vector<Axis> axes;
  for (const Term test : conjuncts(access.guard)) {
    if (test.op() != Op::NonNegative || !test.has(trait::Varying)) continue;
    for (const Element &extent : elements) {
      if (coefficientOf(test.operand(0), extent.value) != 1) continue;
      const Term index = extent.value - 1 - test.operand(0);
      for (const Element &stride : elements) {
        if (stride.owner != extent.owner || stride.array == extent.array) continue;
        const Term step =
            substitute(access.offset, {{stride.value, stride.value + 1}}) - access.offset;
        if (step == index * access.size) axes.push_back({&extent, &stride});
      }
    }
  }
  return axes;
}

} // namespace

std::optional<Finding> findCrossedTables(const Launch &launch) {
  const std::vector<Element> elements = elementsOf(launch);
  if (elements.empty()) return std::nullopt;
  std::vector<std::pair<const Access *, std::vector<Axis>>> all;
  std::set<const Element *> straight;
  for (const Access &access : launch.accesses)
    for (const Axis &axis : all.emplace_back(&access, axesOf(access, elements)).second)
      if (axis.extent->position == axis.stride->position) straight.insert(axis.stride);
  for (const auto &[access, axes] : all)
    for (const Axis &one : axes)
      for (const Axis &other : axes) {
        // A kernel that also has them the right way round transposes a square.
        if (one.extent->position >= one.stride->position || straight.contains(one.stride) ||
            one.extent->position != other.stride->position ||
            other.extent->position != one.stride->position ||
            one.extent->array != other.extent->array || one.stride->array != other.stride->array)
          continue;
        Finding finding = SampledLaunch::findingAt(
            access->site,
            fmt::format("the index below {} is multiplied by {}, and the one below {} by {}; the "
                        "two strides are exchanged",
                        one.extent->name, one.stride->name, other.extent->name,
                        other.stride->name));
        prescribe(finding, remedy::ExchangeStrides{access->site, std::string(one.stride->name),
                                                   std::string(other.stride->name)});
        return finding;
      }
  return std::nullopt;
}

} // namespace hetcheck::axes
