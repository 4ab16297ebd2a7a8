#include "Heap.h"

#include "Threads.h"

#include <atomic>

namespace hetcheck::runtime {

using Pointer = const volatile void *;

// Null unless the process has the runtime of a sanitizer with an allocator.
#pragma GCC visibility push(default)
[[gnu::weak]] int
installHooks(void (*allocated)(Pointer, std::size_t),
             void (*freed)(Pointer)) __asm__("__sanitizer_install_malloc_and_free_hooks");
[[gnu::weak]] std::uintptr_t
allocatedBegin(std::uintptr_t address) __asm__("__sanitizer_get_allocated_begin");
[[gnu::weak]] std::size_t
allocatedSize(std::uintptr_t begin) __asm__("__sanitizer_get_allocated_size");
#pragma GCC visibility pop

namespace {

constinit std::atomic<bool> asksSanitizer = false;

void unmark(Pointer block) { heap::remove(reinterpret_cast<std::uintptr_t>(block)); }

/// The hooks only end marks. They cannot keep sizes, because ThreadSanitizer calls them neither for
/// aligned blocks nor for what a thread frees as it ends.
[[gnu::constructor]] void watchSanitizer() {
  // Installing is not thread-safe, and a layer may be loaded late.
  if (installHooks && allocatedBegin && allocatedSize && isSingleThreaded())
    asksSanitizer = installHooks([](Pointer block, std::size_t) { unmark(block); }, unmark) != 0;
}

} // namespace

std::optional<heap::Block> findHeapBlock(std::uintptr_t address) {
  if (!asksSanitizer) return heap::find(address);
  const std::uintptr_t begin = allocatedBegin(address);
  const std::uint64_t size = begin != 0 ? allocatedSize(begin) : 0;
  if (address - begin >= size) return std::nullopt;
  const auto known = heap::find(begin);
  return {{begin, size, known && known->isMarked && known->begin == begin && known->size == size}};
}

} // namespace hetcheck::runtime
