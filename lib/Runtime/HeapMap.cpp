// A shadow of the address space in five levels. Each level holds the blocks of one range of sizes,
// in cells no larger than its smallest block, so at most one block begins in a cell. A block is
// written to the cell where it begins and nowhere else. Adding and removing are thus one store, and
// finding walks back over at most the length of the level's largest block.
#include "HeapMap.h"

#include <atomic>
#include <cerrno>

#include <sys/mman.h>

namespace hetcheck::runtime::heap {
namespace {

constexpr unsigned addressBits = 48;
/// The shadow is mapped on demand, a leaf for each 2^leafBits bytes of address space.
constexpr unsigned leafBits = 28;
constexpr unsigned alignmentBits = 3;
constexpr std::uintptr_t one = 1;

/// Blocks of less than 2^SizeBits bytes, in cells of 2^CellBits bytes. From its lowest bit, a cell
/// holds the mark, the block's offset in the cell, and its size; or 0.
template <typename Cell, unsigned CellBits, unsigned SizeBits> struct Level {
  static constexpr unsigned cellBits = CellBits;
  static constexpr unsigned sizeShift = 1 + CellBits - alignmentBits;
  static constexpr std::uint64_t sizeLimit = one << SizeBits;
  static_assert(sizeShift + SizeBits <= sizeof(Cell) * 8);

  Cell cells[one << (leafBits - CellBits)];

  std::atomic_ref<Cell> at(std::uintptr_t address) {
    return std::atomic_ref<Cell>(cells[(address % (one << leafBits)) >> CellBits]);
  }

  void store(const Block &block) {
    const std::uint64_t offset = (block.begin % (one << CellBits)) >> alignmentBits;
    at(block.begin)
        .store(static_cast<Cell>(block.size << sizeShift | offset << 1 | block.isMarked),
               std::memory_order_relaxed);
  }

  /// The block that begins in the address's cell; of size 0 if there is none.
  Block load(std::uintptr_t address) {
    const std::uint64_t cell = at(address).load(std::memory_order_relaxed);
    const std::uintptr_t offset = (cell % (one << sizeShift)) >> 1 << alignmentBits;
    return {(address >> CellBits << CellBits) + offset, cell >> sizeShift, (cell & 1) != 0};
  }
};

struct Leaf {
  /// Two blocks of under 32 bytes may share a cell. The earlier one is then forgotten.
  Level<std::uint16_t, 5, 11> tiny;
  Level<std::uint32_t, 11, 17> small;
  Level<std::uint64_t, 17, 23> medium;
  Level<std::uint64_t, 23, 28> large;
  Level<std::uint64_t, 28, 36> huge;
};

/// Calls `action` with each level's member pointer, smallest first, until it returns true.
template <typename Action> bool anyLevel(const Action &action) {
  return action(&Leaf::tiny) || action(&Leaf::small) || action(&Leaf::medium) ||
         action(&Leaf::large) || action(&Leaf::huge);
}

constinit Leaf *leaves[one << (addressBits - leafBits)] = {};

/// Few programs have a block of the last level, which is the longest to walk.
constinit std::atomic<bool> hasHugeBlocks = false;

Leaf *leafOf(std::uintptr_t address) {
  if (address >> addressBits != 0) return nullptr;
  return std::atomic_ref(leaves[address >> leafBits]).load(std::memory_order_acquire);
}

[[gnu::noinline]] Leaf *makeLeaf(std::uintptr_t address) {
  if (address >> addressBits != 0) return nullptr;
  const int savedErrno = errno;
  void *memory = mmap(nullptr, sizeof(Leaf), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory != MAP_FAILED) {
    // The shadow is sparse, and a huge page for each cell in use would waste most of it.
    madvise(memory, sizeof(Leaf), MADV_NOHUGEPAGE);
    Leaf *none = nullptr;
    if (!std::atomic_ref(leaves[address >> leafBits])
             .compare_exchange_strong(none, static_cast<Leaf *>(memory)))
      munmap(memory, sizeof(Leaf));
  }
  errno = savedErrno;
  return leafOf(address);
}

void store(const Block &block) {
  Leaf *leaf = leafOf(block.begin);
  if (!leaf) leaf = makeLeaf(block.begin);
  if (!leaf) return;
  if (block.size >> leafBits != 0) hasHugeBlocks = true;
  anyLevel([&]<typename Type>(Type Leaf::*level) {
    if (block.size >= Type::sizeLimit) return false;
    (leaf->*level).store(block);
    return true;
  });
}

/// The last block of the level that begins at or before the address, within `reach` bytes of it.
template <typename Type>
Block lastBefore(Type Leaf::*level, std::uintptr_t address, std::uint64_t reach) {
  constexpr std::uintptr_t step = one << Type::cellBits;
  for (std::uintptr_t back = 0; back <= reach && back <= address; back += step) {
    const std::uintptr_t at = address - back;
    if (Leaf *leaf = leafOf(at)) {
      const Block block = (leaf->*level).load(at);
      if (block.size != 0 && block.begin <= address) return block;
    } else {
      back += at % (one << leafBits) / step * step;
    }
  }
  return {};
}

} // namespace

void add(std::uintptr_t begin, std::uint64_t size) {
  if (begin != 0 && size != 0 && begin % (one << alignmentBits) == 0) store({begin, size, false});
}

std::uint64_t remove(std::uintptr_t begin) {
  Leaf *leaf = leafOf(begin);
  std::uint64_t size = 0;
  if (!leaf) return size;
  anyLevel([&](auto level) {
    const Block block = (leaf->*level).load(begin);
    if (block.size == 0 || block.begin != begin) return false;
    (leaf->*level).at(begin).store(0, std::memory_order_relaxed);
    size = block.size;
    return true;
  });
  return size;
}

std::optional<Block> find(std::uintptr_t address) {
  Block block{};
  // Most pointers are at or near the start of their block, so look there before walking.
  for (const bool walks : {false, true})
    if (anyLevel([&]<typename Type>(Type Leaf::*level) {
          if (Type::cellBits == leafBits && !hasHugeBlocks) return false;
          block = lastBefore(level, address, walks ? Type::sizeLimit : 0);
          return address - block.begin < block.size;
        }))
      return block;
  return std::nullopt;
}

void mark(const Block &block) { store({block.begin, block.size, true}); }

} // namespace hetcheck::runtime::heap
