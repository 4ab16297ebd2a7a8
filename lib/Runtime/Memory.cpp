#include "Memory.h"

#include "Heap.h"
#include "Process.h"
#include "hetcheck/Geometry/Footprint.h"

#include <algorithm>
#include <map>

namespace hetcheck::runtime {
namespace {

using geometry::Allocation;

struct Handle {
  Allocation allocation;
  Owner owner = Owner::Program;
  std::uint64_t references = 1;
  std::optional<hetcheck_shape> shape;
};

/// Bytes from the address under which it is filed.
struct Range {
  std::uint64_t size;
  Place place;
};

struct DeclaredRange {
  std::uint64_t size;
  hetcheck_shape shape;
  /// `free` cannot take the lock to remove this entry. It removes the block's mark instead.
  bool isOnHeap;
};

struct Tables {
  std::map<const void *, Handle> handles;
  std::map<std::uintptr_t, Range> ranges;
  std::map<std::uintptr_t, DeclaredRange> declared;
  /// The latest one of a size applies.
  std::vector<hetcheck_shape> bySize = options().shapes;
};

/// Reading the options may call the dynamic loader, so the tables are made before they are locked.
struct LockedTables {
  Tables &tables = immortal<Tables>();
  std::unique_lock<std::mutex> lock = lockTables();
  Tables *operator->() const { return &tables; }
};

template <typename Map> auto entryAround(Map &map, std::uintptr_t address) {
  auto entry = map.upper_bound(address);
  if (entry == map.begin()) return map.end();
  --entry;
  return address - entry->first < entry->second.size ? entry : map.end();
}

template <typename Map> void eraseOverlapping(Map &map, std::uintptr_t begin, std::uint64_t size) {
  if (const auto first = entryAround(map, begin); first != map.end()) map.erase(first);
  map.erase(map.lower_bound(begin), map.lower_bound(geometry::plus(begin, size)));
}

void impose(const hetcheck_shape &shape, Allocation &allocation) {
  const std::uint64_t row = shape.x * shape.element_size;
  const std::uint64_t pitch =
      shape.row_pitch != 0 ? shape.row_pitch : allocation.pitch.value_or(row);
  Allocation declared = pitchedAllocation(pitch, row, shape.y, shape.z);
  if (allocation.size) declared.size = allocation.size;
  declared.elementSize = shape.element_size;
  declared.isDeclared = true;
  allocation = declared;
}

void imposeBySize(const Tables &tables, Allocation &allocation) {
  if (allocation.rowWidth) return;
  for (std::size_t index = tables.bySize.size(); index-- > 0;)
    if (sizeOf(tables.bySize[index]) == allocation.size)
      return impose(tables.bySize[index], allocation);
}

/// The place without regard to declarations. Gives the heap block too, if that is what it is.
Place findAllocation(const Tables &tables, std::uintptr_t address,
                     std::optional<heap::Block> &block) {
  if (const auto range = entryAround(tables.ranges, address); range != tables.ranges.end())
    return range->second.place;
  if (options().heap) block = findHeapBlock(address);
  if (block) return {{.size = block->size}, block->begin, HETCHECK_SPACE_HOST};
  return {.base = address};
}

/// Cuts off what lies before the address.
void startAt(std::uintptr_t address, Place &place) {
  if (place.allocation.size) *place.allocation.size -= address - place.base;
  place.base = address;
}

std::string whyUnfit(hetcheck_shape shape, const Allocation &allocation) {
  if (shape.row_pitch == 0) shape.row_pitch = allocation.pitch.value_or(0);
  const std::uint64_t size = sizeOf(shape);
  if (size == 0) return "it is empty, too large, or wider than its row pitch";
  // The last row needs no padding.
  const std::uint64_t needed =
      shape.row_pitch == 0 ? size : size - shape.row_pitch + shape.x * shape.element_size;
  if (!allocation.size || needed <= *allocation.size) return {};
  return "it takes " + std::to_string(needed) + " bytes, and the memory has " +
         std::to_string(*allocation.size);
}

} // namespace

Place findPointer(std::uintptr_t address) {
  const LockedTables tables;
  std::optional<heap::Block> block;
  Place place = findAllocation(tables.tables, address, block);
  auto entry = entryAround(tables->declared, address);
  if (entry != tables->declared.end() && entry->second.isOnHeap &&
      !(block && block->isMarked && block->begin <= entry->first)) {
    tables->declared.erase(entry);
    entry = tables->declared.end();
  }
  if (entry != tables->declared.end() && (!place.allocation.size || place.base <= entry->first)) {
    startAt(entry->first, place);
    impose(entry->second.shape, place.allocation);
  } else if (place.space == HETCHECK_SPACE_DEVICE) {
    imposeBySize(tables.tables, place.allocation);
  }
  return place;
}

Place findHandle(const void *handle) {
  Place place{.base = reinterpret_cast<std::uintptr_t>(handle), .space = HETCHECK_SPACE_DEVICE};
  const LockedTables tables;
  const auto entry = tables->handles.find(handle);
  if (entry == tables->handles.end()) return place;
  place.allocation = entry->second.allocation;

  if (entry->second.shape)
    impose(*entry->second.shape, place.allocation);
  else
    imposeBySize(tables.tables, place.allocation);
  return place;
}

void addPointer(std::uintptr_t address, const Allocation &allocation, hetcheck_space space,
                Owner owner) {
  const std::uint64_t size = allocation.size.value_or(0);
  if (address == 0 || size == 0) return;
  const LockedTables tables;
  eraseOverlapping(tables->ranges, address, size);
  eraseOverlapping(tables->declared, address, size);
  tables->ranges[address] = {size, {allocation, address, space, owner}};
}

void removePointer(std::uintptr_t address) {
  const LockedTables tables;
  const auto range = tables->ranges.extract(address);
  eraseOverlapping(tables->declared, address, range ? range.mapped().size : 1);
}

void addHandle(const void *handle, const Allocation &allocation, Owner owner) {
  if (handle) LockedTables()->handles[handle] = {allocation, owner};
}

void markFlatImage(const void *handle) {
  const LockedTables tables;
  if (const auto entry = tables->handles.find(handle); entry != tables->handles.end())
    entry->second.allocation.isFlat = true;
}

void retainHandle(const void *handle) {
  const LockedTables tables;
  if (const auto entry = tables->handles.find(handle); entry != tables->handles.end())
    ++entry->second.references;
}

void releaseHandle(const void *handle) {
  const LockedTables tables;
  const auto entry = tables->handles.find(handle);
  if (entry != tables->handles.end() && --entry->second.references == 0)
    tables->handles.erase(entry);
}

void removeHandle(const void *handle) { LockedTables()->handles.erase(handle); }

void removeAllOf(Owner owner) {
  const LockedTables tables;
  std::erase_if(tables->handles, [&](const auto &entry) { return entry.second.owner == owner; });
  std::erase_if(tables->ranges, [&](const auto &entry) {
    if (entry.second.place.owner != owner) return false;
    eraseOverlapping(tables->declared, entry.first, entry.second.size);
    return true;
  });
}

std::string declareHandle(const void *handle, const hetcheck_shape &shape) {
  if (!handle) return "the handle is null";
  const LockedTables tables;
  Handle &entry = tables->handles[handle];
  std::string reason = whyUnfit(shape, entry.allocation);
  if (reason.empty()) entry.shape = shape;
  return reason;
}

std::string declarePointer(std::uintptr_t address, const hetcheck_shape &shape) {
  if (address == 0) return "the pointer is null";
  const LockedTables tables;
  std::optional<heap::Block> block;
  Place place = findAllocation(tables.tables, address, block);
  startAt(address, place);
  if (std::string reason = whyUnfit(shape, place.allocation); !reason.empty()) return reason;
  if (block && !block->isMarked) {
    eraseOverlapping(tables->declared, block->begin, block->size);
    heap::mark(*block);
  }
  impose(shape, place.allocation);
  const std::uint64_t size =
      std::min(*place.allocation.size, geometry::times(geometry::allocatedSlice(place.allocation),
                                                       *place.allocation.slices));
  eraseOverlapping(tables->declared, address, size);
  tables->declared[address] = {size, shape, block.has_value()};
  return {};
}

std::string declareBySize(const hetcheck_shape &shape) {
  std::string reason = whyUnfit(shape, {});
  if (reason.empty()) LockedTables()->bySize.push_back(shape);
  return reason;
}

void undeclare(const void *handleOrPointer) {
  const LockedTables tables;
  tables->declared.erase(reinterpret_cast<std::uintptr_t>(handleOrPointer));
  if (const auto entry = tables->handles.find(handleOrPointer); entry != tables->handles.end())
    entry->second.shape.reset();
}

void undeclareBySize(const hetcheck_shape &shape) {
  const LockedTables tables;
  std::vector<hetcheck_shape> &shapes = tables->bySize;
  const auto latest = std::find_if(shapes.rbegin(), shapes.rend(), [&](const auto &other) {
    return other.element_size == shape.element_size && other.x == shape.x && other.y == shape.y &&
           other.z == shape.z && other.row_pitch == shape.row_pitch;
  });
  if (latest != shapes.rend()) shapes.erase(std::next(latest).base());
}

Allocation pitchedAllocation(std::uint64_t pitch, std::uint64_t rowWidth, std::uint64_t rows,
                             std::uint64_t slices) {
  rows = std::max<std::uint64_t>(rows, 1);
  slices = std::max<std::uint64_t>(slices, 1);
  return {geometry::times(pitch, geometry::times(rows, slices)), pitch, rowWidth, rows, slices};
}

Allocation arrayAllocation(std::uint64_t elementSize, std::uint64_t width, std::uint64_t rows,
                           std::uint64_t slices) {
  if (elementSize == 0) return {};
  const std::uint64_t row = geometry::times(width, elementSize);
  Allocation allocation = pitchedAllocation(row, row, rows, slices);
  allocation.elementSize = elementSize;
  return allocation;
}

} // namespace hetcheck::runtime
