// Stands in front of the program's allocator, whichever that is, to learn the sizes of host blocks.
// `operator new` reaches these through the C++ library.
#include "HeapMap.h"

#include <atomic>
#include <cerrno>

#include <dlfcn.h>

namespace hetcheck::runtime {
namespace {

/// One function of the next allocator. Looking it up may itself allocate. Such a request is
/// refused, which the dynamic loader survives.
template <typename Function> class NextAllocator {
public:
  explicit constexpr NextAllocator(const char *name) : name_(name) {}

  Function *get() {
    Function *function = function_.load(std::memory_order_relaxed);
    return function ? function : lookUp();
  }

private:
  [[gnu::noinline]] Function *lookUp() {
    // Any other model of thread-local storage may call malloc.
    [[gnu::tls_model("initial-exec")]] static thread_local volatile bool isLookingUp = false;
    if (isLookingUp) return nullptr;
    isLookingUp = true;
    auto *function = reinterpret_cast<Function *>(dlsym(RTLD_NEXT, name_));
    isLookingUp = false;
    function_.store(function, std::memory_order_relaxed);
    return function;
  }

  const char *name_;
  std::atomic<Function *> function_ = nullptr;
};

using std::size_t;
constinit NextAllocator<void *(size_t)> nextMalloc("malloc");
constinit NextAllocator<void *(size_t, size_t)> nextCalloc("calloc");
constinit NextAllocator<void *(void *, size_t)> nextRealloc("realloc");
constinit NextAllocator<void *(size_t, size_t)> nextAlignedAlloc("aligned_alloc");
constinit NextAllocator<void *(size_t, size_t)> nextMemalign("memalign");
constinit NextAllocator<int(void **, size_t, size_t)> nextPosixMemalign("posix_memalign");
constinit NextAllocator<void *(size_t)> nextValloc("valloc");
constinit NextAllocator<void(void *)> nextFree("free");
constinit NextAllocator<size_t(void *)> nextUsableSize("malloc_usable_size");

std::uintptr_t addressOf(void *block) { return reinterpret_cast<std::uintptr_t>(block); }

template <typename Function, typename... Arguments>
void *allocate(NextAllocator<Function> &next, size_t size, Arguments... arguments) {
  Function *function = next.get();
  void *block = function ? function(arguments...) : nullptr;
  heap::add(addressOf(block), size);
  return block;
}

} // namespace

#pragma GCC visibility push(default)
void *mallocHook(size_t size) __asm__("malloc");
void *callocHook(size_t count, size_t size) __asm__("calloc");
void *reallocHook(void *block, size_t size) __asm__("realloc");
void *reallocArrayHook(void *block, size_t count, size_t size) __asm__("reallocarray");
void *alignedAllocHook(size_t alignment, size_t size) __asm__("aligned_alloc");
void *memalignHook(size_t alignment, size_t size) __asm__("memalign");
int posixMemalignHook(void **block, size_t alignment, size_t size) __asm__("posix_memalign");
void *vallocHook(size_t size) __asm__("valloc");
void freeHook(void *block) __asm__("free");
size_t usableSizeHook(void *block) __asm__("malloc_usable_size");
#pragma GCC visibility pop

void *mallocHook(size_t size) { return allocate(nextMalloc, size, size); }

void *callocHook(size_t count, size_t size) {
  return allocate(nextCalloc, count * size, count, size);
}

void *reallocHook(void *block, size_t size) {
  // Forget the block first: once it is given up, another thread may get its address.
  const std::uint64_t oldSize = heap::remove(addressOf(block));
  void *moved = allocate(nextRealloc, size, block, size);
  if (!moved && size != 0) heap::add(addressOf(block), oldSize);
  return moved;
}

void *reallocArrayHook(void *block, size_t count, size_t size) {
  size_t total = 0;
  if (!__builtin_mul_overflow(count, size, &total)) return reallocHook(block, total);
  errno = ENOMEM;
  return nullptr;
}

void *alignedAllocHook(size_t alignment, size_t size) {
  return allocate(nextAlignedAlloc, size, alignment, size);
}

void *memalignHook(size_t alignment, size_t size) {
  return allocate(nextMemalign, size, alignment, size);
}

int posixMemalignHook(void **block, size_t alignment, size_t size) {
  auto *function = nextPosixMemalign.get();
  const int error = function ? function(block, alignment, size) : ENOMEM;
  if (error == 0) heap::add(addressOf(*block), size);
  return error;
}

void *vallocHook(size_t size) { return allocate(nextValloc, size, size); }

void freeHook(void *block) {
  if (!block) return;
  heap::remove(addressOf(block));
  if (auto *function = nextFree.get()) function(block);
}

size_t usableSizeHook(void *block) {
  auto *function = nextUsableSize.get();
  const size_t size = function ? function(block) : 0;
  // A program that asks may use the slack.
  const auto known = heap::find(addressOf(block));
  if (known && known->begin == addressOf(block) && known->size < size) {
    heap::remove(known->begin);
    heap::add(known->begin, size);
    if (known->isMarked) heap::mark({known->begin, size, true});
  }
  return size;
}

} // namespace hetcheck::runtime
