#include "hetcheck/Machine/Store.h"

#include <gtest/gtest.h>

#include <random>

namespace hetcheck {
namespace {

using Plain = std::map<ObjectId, ContentsRef>;

std::vector<Store::Entry> beyond(const Plain &own, const Plain &other) {
  std::vector<Store::Entry> entries(own.begin(), own.end());
  std::erase_if(entries, [&](const Store::Entry &entry) {
    return other.contains(entry.first) && other.at(entry.first) == entry.second;
  });
  return entries;
}

TEST(StoreTest, CopiesThatSharePagesBehaveAsSeparateMaps) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  std::array<Store, 2> stores;
  std::array<Plain, 2> plain;
  for (unsigned step = 0; step < 5000; ++step) {
    const unsigned side = random() % 2;
    const auto object = static_cast<ObjectId>(step / 8 + random() % (step % 3 == 0 ? 200 : 4));
    if (step % 97 == 0) {
      stores[side] = stores[1 - side];
      plain[side] = plain[1 - side];
    } else if (step % 5 < 2) {
      stores[side].erase(object);
      plain[side].erase(object);
    } else {
      stores[side].slot(object) = plain[side][object] = new Contents;
    }
    ASSERT_EQ(stores[side].size(), plain[side].size());
    ASSERT_EQ(stores[side].beyond(stores[1 - side]), beyond(plain[side], plain[1 - side]));
  }
  for (const auto &[object, contents] : plain[1])
    if (object >= 300) plain[0][object] = contents;
  stores[0].overlay(stores[1], 300);
  EXPECT_EQ(stores[0].beyond({}), beyond(plain[0], {}));
}

} // namespace
} // namespace hetcheck
