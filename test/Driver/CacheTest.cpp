#include "Cache.h"

#include <gmock/gmock.h>
#include <llvm/Support/FileSystem.h>

#include <fstream>

namespace hetcheck {
namespace {

class CacheFolder : public testing::Test {
protected:
  void SetUp() override { ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("hetcheck", folder_)); }
  void TearDown() override { EXPECT_FALSE(llvm::sys::fs::remove_directories(folder_)); }
  std::string folder() const { return std::string(folder_); }

private:
  llvm::SmallString<128> folder_;
};

TEST(CacheEntry, AnyDamageIsNoticed) {
  const std::string whole = CacheEntry::encode({{"/a", Stamp::Absent}}, "payload");
  const auto decode = [](const std::string &bytes) {
    return CacheEntry::decode(llvm::MemoryBuffer::getMemBufferCopy(bytes));
  };
  ASSERT_EQ(decode(whole)->payload(), "payload");
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 1;
    EXPECT_FALSE(decode(changed)) << i;
    EXPECT_FALSE(decode(whole.substr(0, i))) << i;
  }
}

TEST_F(CacheFolder, AnEntryHoldsWhileItsInputsDo) {
  const std::string header = folder() + "/a.h";
  Cache(folder()).store("key", CacheEntry::encode({{header, stampOfText("one")}}, "result"));
  std::ofstream(header) << "one";
  EXPECT_TRUE(Cache(folder()).find("key"));
  std::ofstream(header) << "two";
  EXPECT_FALSE(Cache(folder()).find("key"));
}

TEST_F(CacheFolder, PruningKeepsToTheLimitAndToItsOwnFiles) {
  std::ofstream(folder() + "/notes.txt") << std::string(10000, 'x');
  Cache cache(folder(), 2500);
  const std::array keys{"a", "b", "c", "d"};
  for (const char *key : keys) cache.store(key, CacheEntry::encode({}, std::string(1000, 'x')));
  cache.prune();
  EXPECT_EQ(std::ranges::count_if(keys, [&](auto key) { return cache.find(key).has_value(); }), 2);
  EXPECT_TRUE(llvm::sys::fs::exists(folder() + "/notes.txt"));
}

} // namespace
} // namespace hetcheck
