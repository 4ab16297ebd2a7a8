#include "Configuration.h"
#include "Pages.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

Configuration read(std::string_view text) { return llvm::cantFail(Configuration::parse(text)); }

std::string errorOf(std::string_view text) {
  return llvm::toString(Configuration::parse(text).takeError());
}

TEST(Configuration, ReadsEveryKey) {
  const Configuration configuration = read(R"(version: 1
checks: ["*-race", -stream-race, warp-mask]
flags: [-DA=1 -Iinclude, "'-DB=x y'"]
kernels:
  ns::blur: {block: [16, 8], grid: 4}
wrappers:
  sync: barrier
  finish: {waits-for-stream: 2}
)");
  EXPECT_THAT(configuration.checks, ElementsAre("read-write-race", "warp-mask"));
  EXPECT_THAT(configuration.flags, ElementsAre("-DA=1", "-Iinclude", "-DB=x y"));
  EXPECT_THAT(*configuration.kernels.at("ns::blur").block, ElementsAre(16, 8, 1));
  EXPECT_THAT(*configuration.kernels.at("ns::blur").grid, ElementsAre(4, 1, 1));
  EXPECT_EQ(configuration.wrappers.at("sync").kind, Wrapper::Kind::Barrier);
  EXPECT_EQ(configuration.wrappers.at("finish").kind, Wrapper::Kind::WaitsForStream);
  EXPECT_EQ(configuration.wrappers.at("finish").argument, 1U);
}

TEST(Configuration, AnEmptyOneMeansTheDefaults) {
  for (const char *text : {"", "# caf\xE9\r\n", "---\n", "checks:\nexclude:\nkernels:\n"})
    EXPECT_EQ(read(text).checks, allChecks()) << text;
}

TEST(Configuration, ErrorsGiveTheLineAndTheNearestName) {
  const std::pair<std::string, const char *> cases[] = {
      {"\nexclde: a", "2: unknown key 'exclde'; did you mean 'exclude'?"},
      {"checks:\n- warp-mask\n- out-of-bound", "3: unknown check 'out-of-bound'; did you mean "
                                               "'out-of-bounds'?"},
      {"kernels:\n  k:\n    blok: 1", "3: unknown key 'blok'; did you mean 'block'?"},
      {"kernels:\n  k: {grid: 0}", "2: grid needs one to three numbers"},
      {"wrappers:\n  f: barier", "2: unknown meaning 'barier'; did you mean 'barrier'?"},
      {"wrappers:\n  f: {waits-for-stream: 0}", "2: waits-for-stream needs the position"},
      {"future: x\nversion: 2", "2: this hetcheck reads only version 1"},
      {"flags: a\nflags: b", "2: 'flags' is given twice"},
      {"exclude:\n  - *.cu", "2: put a pattern that starts with '*' in quotes"},
      {"exclude: 'a['", "1: 'a[' is not a valid pattern"},
      {"flags: [a", "1: not valid YAML"},
      {"- a", "1: expected lines of the form"},
      {"flags: a\n---\nflags: b", "3: expected one document"},
      {std::string(10000, '['), "1: nested deeper than the limit"}};
  for (const auto &[text, error] : cases) EXPECT_THAT(errorOf(text), StartsWith(error));
}

TEST(Configuration, ExcludesMatchNamesAnywhereAndPathsFromTheTop) {
  const Configuration configuration =
      read("exclude: [old/, '*.gen.cu', /top.cu, src/legacy, '**/test/data']");
  for (const char *path :
       {"old/a.cu", "x/old/y/a.cu", "x/a.gen.cu", "top.cu", "src/legacy/a.cu", "x/test/data/a.cu"})
    EXPECT_TRUE(configuration.excludesPath(path)) << path;
  for (const char *path : {"older/a.cu", "x/top.cu", "x/src/legacy/a.cu", "src/legacy.cu"})
    EXPECT_FALSE(configuration.excludesPath(path)) << path;
}

TEST(Pages, TheSummaryIsTheFirstSentence) {
  EXPECT_EQ(readPage("a", "# a\n\nIt finds\nthis. And more.\n\n## Why").summary, "It finds this.");
}

} // namespace
} // namespace hetcheck
