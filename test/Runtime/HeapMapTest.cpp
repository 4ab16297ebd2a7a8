#include "HeapMap.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <thread>

namespace hetcheck::runtime {
namespace {

/// Adds and removes blocks of every level in its own 16 GiB, and compares with a plain map.
void agreeWithAMap(unsigned seed) {
  std::mt19937_64 random(seed);
  std::map<std::uintptr_t, std::uint64_t> blocks;
  std::uintptr_t top = (std::uintptr_t{seed} << 36) + 8;
  for (int index = 0; index < 400; ++index) {
    const std::uint64_t edge = std::uint64_t{1}
                               << (random() % 8 == 0 ? random() % 30 : random() % 13);
    const std::uint64_t size = random() % 2 == 0 ? edge + random() % edge : std::max(edge - 1, 1UL);
    heap::add(top, size);
    blocks[top] = size;
    top += (std::max<std::uint64_t>(size, 32) + 7) / 8 * 8;
  }
  for (auto &[begin, size] : blocks)
    if (random() % 3 == 0) {
      EXPECT_EQ(heap::remove(begin), size);
      EXPECT_FALSE(heap::find(begin + size - 1));
      size = 0;
    }
  for (const auto &[begin, size] : blocks) {
    if (size == 0) continue;
    for (const std::uint64_t offset : {0UL, random() % size, size - 1}) {
      const heap::Block found = heap::find(begin + offset).value_or(heap::Block{});
      EXPECT_EQ(found.begin, begin);
      EXPECT_EQ(found.size, size);
    }
    EXPECT_NE(heap::find(begin + size).value_or(heap::Block{}).begin, begin);
  }
  for (const auto &[begin, size] : blocks) EXPECT_EQ(heap::remove(begin), size);
}

TEST(HeapMap, FindsTheBlockAroundAnyAddressOnSeveralThreads) {
  std::vector<std::jthread> threads;
  for (unsigned seed = 1; seed <= 4; ++seed) threads.emplace_back(agreeWithAMap, seed);
}

TEST(HeapMap, AMarkDoesNotOutliveItsBlock) {
  heap::add(0x1000, 100);
  heap::mark(*heap::find(0x1010));
  EXPECT_TRUE(heap::find(0x1000)->isMarked);
  EXPECT_EQ(heap::remove(0x1000), 100U);
  heap::add(0x1000, 100);
  EXPECT_FALSE(heap::find(0x1000)->isMarked);
  heap::remove(0x1000);
}

TEST(HeapMap, LeavesOutWhatItCannotDescribe) {
  const std::pair<std::uintptr_t, std::uint64_t> blocks[] = {
      {0, 8}, {0x2004, 8}, {0x3000, 0}, {0x4000, UINT64_MAX}, {UINTPTR_MAX - 7, 8}};
  for (const auto &[begin, size] : blocks) {
    heap::add(begin, size);
    EXPECT_FALSE(heap::find(begin)) << begin;
    EXPECT_EQ(heap::remove(begin), 0U);
  }
}

} // namespace
} // namespace hetcheck::runtime
