// Finds the heap block around an address. It runs inside malloc and free, so it takes no lock and
// never allocates from the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace hetcheck::runtime::heap {

struct Block {
  std::uintptr_t begin;
  std::uint64_t size;
  /// `mark` was called on it. A block that later takes its place starts unmarked.
  bool isMarked;
};

/// Blocks must not overlap. One that cannot be described (empty, misaligned, 64 GiB or more) is
/// left out, and is then simply unknown.
void add(std::uintptr_t begin, std::uint64_t size);

/// Returns the size of the block that began there, or 0.
std::uint64_t remove(std::uintptr_t begin);

std::optional<Block> find(std::uintptr_t address);

void mark(const Block &block);

} // namespace hetcheck::runtime::heap
