#include "Fixtures.h"
#include "hetcheck/Repair/Draft.h"
#include "hetcheck/Report/Patch.h"
#include "hetcheck/Report/Sarif.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

namespace hetcheck {
namespace {

TEST(Draft, EditsOnTopOfEditsEqualOneStepFromTheOriginal) {
  const std::string path = testing::TempDir() + "hetcheck-draft-test.cu";
  const std::string original = "one;\r\n\ttwo;\n\nthree; four;\nfive";
  std::ofstream(path) << original;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test must repeat
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    Draft draft;
    std::string expected = original;
    for (int step = 0; step < 5; ++step) {
      const FileText file(path, expected);
      const std::size_t begin = random() % (expected.size() + 1);
      const std::size_t size = std::min<std::size_t>(random() % 4, expected.size() - begin);
      const std::string text = std::string("ab\nc").substr(random() % 5);
      ASSERT_TRUE(
          draft.apply(std::array{Edit{file.placeAt(begin), file.placeAt(begin + size), text}}));
      expected.replace(begin, size, text);
    }
    ASSERT_EQ(draft.texts().at(path), expected);
    Draft once;
    ASSERT_TRUE(once.apply(draft.edits()));
    ASSERT_EQ(once.texts().at(path), expected);
  }
  Draft draft;
  ASSERT_TRUE(draft.apply(std::array{Edit{{path, 2, 1}, {path, 2, 1}, "new;\n"}}));
  EXPECT_EQ(draft.originOf({path, 5, 8}), (Place{path, 4, 8}));
  EXPECT_EQ(draft.originOf({path, 2, 3}), (Place{path, 2, 1}));
  EXPECT_FALSE(draft.apply(std::array{Edit{{path, 6, 9}, {path, 6, 9}, "x"}}));
  std::remove(path.c_str());
}

TEST(Patch, JoinsNearChangesAndMarksALastLineWithNoBreak) {
  const FileText file("a", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12");
  const std::array edits{Edit{{"a", 1, 1}, {"a", 1, 1}, "0\n"}, Edit{{"a", 3, 1}, {"a", 4, 1}, ""},
                         Edit{{"a", 12, 3}, {"a", 12, 3}, "!"}};
  EXPECT_EQ(formatPatch(file, edits, "a", ""),
            "--- a/a\n+++ b/a\n@@ -1,6 +1,6 @@\n+0\n 1\n 2\n-3\n 4\n 5\n 6\n"
            "@@ -9,4 +9,4 @@\n 9\n 10\n 11\n-12\n\\ No newline at end of file\n"
            "+12!\n\\ No newline at end of file\n");
}

// The values are those that the tests of GitHub's codeql-action expect.
TEST(Sarif, HashesLinesAsGitHubDoes) {
  const auto logOf = [](const std::string &text, unsigned line) {
    Report report;
    report.findings.push_back({race(line, line)});
    SourceLines lines = linesOf(text);
    return formatSarif(report, lines, {}, "1");
  };
  std::string repeated;
  for (int line = 0; line < 10; ++line) repeated += "Lorem ipsum dolor sit amet.\r\n";
  EXPECT_THAT(logOf(" a\nb\n  \t\tc\n d", 2), testing::HasSubstr("\"54703d4cd895b18:1\""));
  EXPECT_THAT(logOf(repeated, 5), testing::HasSubstr("\"a7f2ff13bc495cf2:5\""));
  EXPECT_THAT(logOf(repeated, 9), testing::HasSubstr("\"55ec222b86bcae53:1\""));
}

} // namespace
} // namespace hetcheck
