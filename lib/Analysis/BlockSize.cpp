#include "BlockSize.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace hetcheck {
namespace {

constexpr Int MaxSide = 32;
/// Smaller strides come from interleaved fields, not from the block's size.
constexpr Int MinStride = 4;
constexpr Int MinWarp = 8;

Int magnitude(Int value) { return value < 0 ? -value : value; }

/// 0 unless `symbol` has a constant coefficient.
Int strideOf(Term symbol, Term offset) {
  if (symbol.isConstant()) return 0;
  const std::optional<Linear> linear = linearIn(offset, symbol);
  return linear && linear->slope.isConstant() ? magnitude(linear->slope.value()) : 0;
}

/// The size of a group whose warps fill the step that `offset` takes from one group to the next;
/// 0 unless it counts both.
Int sizeFromWarps(Term offset, Term local, Term group) {
  Int size = 0;
  if (local.isConstant() || group.isConstant()) return size;
  visit(offset, [&](Term part) {
    if (part.op() != Op::Div || part.operand(0) != local) return size == 0 && part.has(trait::Item);
    const std::optional<Linear> byWarp = linearIn(offset, part);
    const std::optional<Linear> byGroup = linearIn(offset, group);
    if (!byWarp || !byGroup || byWarp->slope.is(0)) return false;
    const Int width = part.operand(1).constant().value_or(0);
    for (Int warps = 1; width >= MinWarp && warps * width <= MaxGroupSize; ++warps)
      if (byWarp->slope * warps == byGroup->slope) size = warps * width;
    return false;
  });
  return size;
}

/// 0 if the kernel sets no bound.
Int statedBound(const Launch &launch, const std::deque<MemoryObject> &objects, unsigned axis) {
  Int bound = 0;
  const auto lower = [&](Int size) { bound = bound == 0 ? size : std::min(bound, size); };
  std::map<std::pair<ObjectId, std::uint32_t>, Int> lastConstant;
  for (const Access &access : launch.accesses) {
    if (const Int size = sizeFromWarps(access.offset, launch.localId[axis], launch.groupId[axis]))
      lower(size);
    const Int unit = strideOf(launch.localId[axis], access.offset);
    if (unit == 0) continue;
    const auto limit = [&](Int bytes) {
      if (bytes / unit >= MinStride) lower(bytes / unit);
    };
    limit(strideOf(launch.groupId[axis], access.offset));
    const bool isBounded = std::ranges::any_of(conjuncts(access.guard), [](Term part) {
      return part.has(trait::Item) &&
             !part.has(trait::Group | trait::Counter | trait::Parameter | trait::Data);
    });
    if (isBounded) continue;
    for (const Term id : launch.localId) limit(strideOf(id, access.offset));
    const MemoryObject &object = objects[access.object];
    if (object.space == Space::Shared && object.size && object.size.isConstant())
      limit(object.size.value());
    if (!writes(access.kind) || isAtomic(access.kind)) continue;
    if (object.space == Space::Shared && object.shape.size() > 1 && unit == object.elementSize &&
        access.offset.op() == Op::Sum)
      limit(object.shape.back().value() * unit);
    for (const Term counter : access.counters) limit(strideOf(counter, access.offset));
    const Int constant = access.offset.value();
    const auto [entry, isNew] =
        lastConstant.try_emplace({access.object, (access.offset - constant).id()}, constant);
    limit(magnitude(constant - std::exchange(entry->second, constant)));
  }
  return bound;
}

/// Whether the kernel uses its local id along an axis as more than a part of the global id.
bool isUsedAlone(const Launch &launch, const std::deque<MemoryObject> &objects, unsigned axis) {
  const Term local = launch.localId[axis];
  return !local.isConstant() && std::ranges::any_of(launch.accesses, [&](const Access &access) {
    return contains(access.offset, local) &&
           (objects[access.object].space == Space::Shared || launch.groupId[axis].isConstant() ||
            !contains(access.offset, launch.groupId[axis]));
  });
}

/// Whether the kernel looks written for blocks of one warp.
bool isForOneWarp(const Launch &launch) {
  const auto isOfBlock = [](const Barrier &barrier) { return barrier.width == 0; };
  if (std::ranges::any_of(launch.barriers, isOfBlock) ||
      (launch.warpOps.empty() && launch.barriers.empty()))
    return false;
  bool dividesIds = false;
  for (const Access &access : launch.accesses)
    visit(access.offset, [&](Term part) {
      dividesIds |= part.op() == Op::Div && part.has(trait::Item);
      return !dividesIds && part.has(trait::Item);
    });
  return !dividesIds;
}

} // namespace

std::array<Int, 3> plausibleBlockSize(const Launch &launch,
                                      const std::deque<MemoryObject> &objects) {
  // An axis that only the global id shows may well be one wide.
  std::array<bool, 3> isWide{};
  for (unsigned axis = 0; axis < 3; ++axis)
    isWide[axis] = launch.blockSize[axis].isConstant() ? !launch.blockSize[axis].is(1)
                                                       : isUsedAlone(launch, objects, axis);
  isWide[0] |= !isWide[1] && !isWide[2];
  const bool isFlat = std::ranges::count(isWide, true) == 1;
  std::array<Int, 3> sizes{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Int bound = statedBound(launch, objects, axis);
    const Int largest = isFlat ? MaxGroupSize : MaxSide;
    if (bound == 0 || bound > 4 * largest)
      bound = !isFlat                ? (axis == 0 && !launch.warpOps.empty() ? MaxSide : 8)
              : isForOneWarp(launch) ? 32
                                     : 64;
    if (!isWide[axis]) bound = 1;
    if (launch.blockLimit != 0) bound = std::min<Int>(bound, launch.blockLimit);
    sizes[axis] = launch.blockSize[axis].constant().value_or(
        std::bit_floor(static_cast<unsigned>(std::min(bound, largest))));
  }
  return sizes;
}

} // namespace hetcheck
