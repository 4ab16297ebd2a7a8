#include "hetcheck/Analysis/Chunks.h"

#include <algorithm>

namespace hetcheck {

Box regionOf(Context &context, const DistributedTask &task, const DeclaredRegion &region,
             const Box &chunk) {
  Substitution place;
  for (std::size_t axis = 0; axis < chunk.low.size(); ++axis) {
    place.add(task.chunkOffset[axis], chunk.low[axis]);
    if (!task.chunkRange[axis].isConstant())
      place.add(task.chunkRange[axis], chunk.high[axis] - chunk.low[axis]);
  }
  const std::vector<Term> &shape = context.object(region.buffer).shape;
  Box box;
  for (std::size_t axis = 0; axis < region.offset.size(); ++axis) {
    const Term low = place(region.offset[axis]);
    const Term high = low + place(region.range[axis]);
    box.low.push_back(maximum(low, context.terms().constant(0)));
    box.high.push_back(axis < shape.size() ? minimum(high, shape[axis]) : high);
  }
  return box;
}

Box wholeTask(const DistributedTask &task) {
  Box box{task.offset};
  for (std::size_t axis = 0; axis < task.size.size(); ++axis)
    box.high.push_back(task.offset[axis] + task.size[axis]);
  return box;
}

Term isOccupied(Terms &terms, const Box &box) {
  Term result = terms.constant(1);
  for (std::size_t axis = 0; axis < box.low.size(); ++axis)
    result = both(result, lt(box.low[axis], box.high[axis]));
  return result;
}

bool isKnown(const DeclaredRegion &region) {
  const auto isLost = [](Term term) { return term.has(trait::Lost); };
  return region.buffer != 0 && std::ranges::none_of(region.offset, isLost) &&
         std::ranges::none_of(region.range, isLost);
}

std::string describe(const Box &box, const Valuation &values) {
  std::string text;
  for (std::size_t axis = 0; axis < box.low.size(); ++axis)
    text += (axis == 0 ? "[" : " x [") + toString(values(box.low[axis]).value_or(0)) + ", " +
            toString(values(box.high[axis]).value_or(0)) + ")";
  return text;
}

} // namespace hetcheck
