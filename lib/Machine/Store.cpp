#include "hetcheck/Machine/Store.h"

#include <algorithm>

namespace hetcheck {

Interval ScalarType::range() const {
  if (kind == Kind::Bool) return {0, 1};
  if (kind == Kind::Real) return {0, (Int(1) << 64) - 1};
  const int bits = std::min(bytes * 8, 64);
  if (isSigned) return {-(Int(1) << (bits - 1)), (Int(1) << (bits - 1)) - 1};
  return {0, (Int(1) << bits) - 1};
}

std::span<const Cell> Contents::overlapping(std::int64_t offset, std::int64_t size) const {
  const auto *first = std::partition_point(cells.begin(), cells.end(),
                                           [&](const Cell &cell) { return cell.end() <= offset; });
  const auto *last = std::partition_point(
      first, cells.end(), [&](const Cell &cell) { return cell.offset < offset + size; });
  return {first, last};
}

void Contents::put(Cell cell) {
  const std::span<const Cell> old = overlapping(cell.offset, cell.size);
  auto *first = cells.begin() + (old.data() - cells.data());
  if (old.size() == 1 && first->offset == cell.offset && first->size == cell.size) {
    *first = std::move(cell);
    return;
  }
  const auto remainder = [](const Cell &of, std::int64_t from, std::int64_t to) {
    return Cell{from, to - from, {}, {}, of.value ? std::make_shared<Background>() : of.background};
  };
  llvm::SmallVector<Cell, 3> pieces;
  if (!old.empty() && old.front().offset < cell.offset)
    pieces.push_back(remainder(old.front(), old.front().offset, cell.offset));
  pieces.push_back(cell);
  if (!old.empty() && old.back().end() > cell.end())
    pieces.push_back(remainder(old.back(), cell.end(), old.back().end()));
  cells.insert(cells.erase(first, first + old.size()), pieces.begin(), pieces.end());
}

const ContentsRef *Store::find(ObjectId object) const {
  const auto found = std::ranges::lower_bound(entries_, object, {}, &Entry::first);
  return found != entries_.end() && found->first == object ? &found->second : nullptr;
}

ContentsRef &Store::slot(ObjectId object) {
  if (entries_.empty() || entries_.back().first < object)
    return entries_.emplace_back(object, nullptr).second;
  const auto found = std::ranges::lower_bound(entries_, object, {}, &Entry::first);
  return found->first == object ? found->second : entries_.emplace(found, object, nullptr)->second;
}

void Store::erase(ObjectId object) {
  const auto found = std::ranges::lower_bound(entries_, object, {}, &Entry::first);
  if (found != entries_.end() && found->first == object) entries_.erase(found);
}

} // namespace hetcheck
