#include "hetcheck/Machine/Store.h"

#include <algorithm>
#include <ranges>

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

std::size_t Store::pageOf(ObjectId object) const {
  return std::ranges::partition_point(
             pages_, [&](const auto &page) { return page->entries.back().first < object; }) -
         pages_.begin();
}

llvm::SmallVectorImpl<Store::Entry> &Store::edit(std::size_t page) {
  if (pages_[page]->UseCount() > 1) pages_[page] = new Page(*pages_[page]);
  return pages_[page]->entries;
}

const ContentsRef *Store::find(ObjectId object) const {
  const std::size_t page = pageOf(object);
  if (page == pages_.size()) return nullptr;
  const Entry *found = std::ranges::lower_bound(pages_[page]->entries, object, {}, &Entry::first);
  return found->first == object ? &found->second : nullptr;
}

ContentsRef &Store::slot(ObjectId object) {
  constexpr std::size_t PageSize = 32;
  const std::size_t page = pageOf(object);
  // Objects are mostly made in order, so only the last page is kept from growing.
  if (page == pages_.size()) {
    if (page == 0 || pages_.back()->entries.size() >= PageSize) pages_.emplace_back(new Page);
    return edit(pages_.size() - 1).emplace_back(object, nullptr).second;
  }
  llvm::SmallVectorImpl<Entry> &entries = edit(page);
  Entry *found = std::ranges::lower_bound(entries, object, {}, &Entry::first);
  return found->first == object ? found->second : entries.insert(found, {object, nullptr})->second;
}

void Store::erase(ObjectId object) {
  if (!find(object)) return;
  const std::size_t page = pageOf(object);
  llvm::SmallVectorImpl<Entry> &entries = edit(page);
  entries.erase(std::ranges::lower_bound(entries, object, {}, &Entry::first));
  if (entries.empty()) pages_.erase(pages_.begin() + page);
}

std::size_t Store::size() const {
  std::size_t count = 0;
  for (const auto &page : pages_) count += page->entries.size();
  return count;
}

std::vector<Store::Entry> Store::beyond(const Store &other) const {
  std::vector<Entry> found;
  const auto *theirs = other.pages_.begin();
  for (const auto &page : pages_) {
    while (theirs != other.pages_.end() && *theirs != page &&
           (*theirs)->entries.back().first < page->entries.front().first)
      ++theirs;
    if (theirs != other.pages_.end() && *theirs == page) {
      ++theirs;
      continue;
    }
    for (const Entry &entry : page->entries)
      if (const ContentsRef *twin = other.find(entry.first); !twin || *twin != entry.second)
        found.push_back(entry);
  }
  return found;
}

void Store::overlay(const Store &other, ObjectId first) {
  for (const auto &page : other.pages_ | std::views::drop(other.pageOf(first)))
    for (const auto &[object, contents] : page->entries)
      if (object >= first) slot(object) = contents;
}

} // namespace hetcheck
