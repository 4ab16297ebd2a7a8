#include "Fixtures.h"
#include "hetcheck/Report/Annotations.h"
#include "hetcheck/Report/Fingerprint.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Sarif.h"
#include "hetcheck/Report/Text.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> fingerprints(const std::string &text, Report report) {
  SourceLines lines = linesOf(text);
  addFingerprints(report, lines, [](const std::string &path) { return path; });
  std::vector<std::string> result;
  result.reserve(report.findings.size());
  for (const ReportedFinding &finding : report.findings) result.push_back(finding.fingerprint);
  return result;
}

TEST(Report, KeepsOneOfWhatSeveralUnitsFound) {
  Report report{.findings = {race(2, 1), race(3, 1), race(2, 1)},
                .kernels = {{"k", {"a.cuh", 1, 1}, KernelStatus::NotAnalysed},
                            {"k", {"a.cuh", 1, 1}, KernelStatus::Proved}}};
  report.findings.front().confidence = Confidence::Possible;
  report.normalise();
  ASSERT_EQ(report.findings.size(), 2U);
  EXPECT_EQ(report.findings.front().confidence, Confidence::Certain);
  ASSERT_EQ(report.kernels.size(), 1U);
  EXPECT_EQ(report.kernels.front().status, KernelStatus::Proved);
}

TEST(Report, KeepsAFindingWithOneHalfInTheProject) {
  Report report{.findings = {race(2, 1, "lib.h"), race(3, 1, "lib.h")}};
  report.findings.back().notes.front().place.path = "a.cu";
  report.removePlaces([](const std::string &path) { return path == "lib.h"; });
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings.front().place.line, 3U);
}

TEST(Fingerprint, FollowsTheCodeAndNotItsPosition) {
  const auto original = fingerprints("a = 1;\nb = a;", {.findings = {race(2, 1)}});
  EXPECT_EQ(fingerprints("\n\ta=1;\r\n\n  b = a; // why", {.findings = {race(4, 2)}}), original);
  EXPECT_NE(fingerprints("a = 1;\nc = a;", {.findings = {race(2, 1)}}), original);
}

TEST(Fingerprint, TellsEqualLinesApart) {
  const auto both = fingerprints("a = 1;\nb = a;\nb = a;", {.findings = {race(2, 1), race(3, 1)}});
  EXPECT_NE(both[0], both[1]);
}

// Baselines in users' repositories hold this value. It is the start of the output of
// printf 'read-write-race\na.cu\nb=a;\na=1;\n0' | sha256sum
TEST(Fingerprint, NeverChanges) {
  EXPECT_EQ(fingerprints("a = 1;\nb = a;", {.findings = {race(2, 1)}}).front(),
            "7d4dfe863692d8eb310fb4c3caaa7be2");
}

TEST(Text, ReadsLikeACompiler) {
  SourceLines lines = linesOf("a = 1;\n\t b = a;");
  EXPECT_EQ(formatText({.findings = {race(2, 1)}, .files = {{"a.cu"}}, .suppressed = 2}, lines, {}),
            "a.cu:2:3: error: a race [read-write-race]\n"
            "    2 |      b = a;\n"
            "      |      ^\n"
            "a.cu:1:1: note: written here\n"
            "    1 | a = 1;\n"
            "      | ^\n\n"
            "1 finding, 2 suppressed. 1 file: 1 checked. 0 kernels.\n");
}

TEST(Text, SourceCannotControlTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xE9\n\u00e9"), "a\uFFFD[2J\uFFFD\uFFFD\u00e9");
}

TEST(Json, ReadsBackWhatItWrote) {
  const Report report{.findings = {race(2, 1, "a \"b\".cu")},
                      .files = {{"a.cu", FileStatus::Partial, "why"}},
                      .kernels = {{"k", {"a.cu", 1, 1}, KernelStatus::Inconclusive, "why"}},
                      .gaps = {{"a.cu", "why"}},
                      .baselined = 3};
  auto copy = llvm::json::parse<Report>(printJson(report));
  ASSERT_TRUE(bool(copy));
  EXPECT_EQ(printJson(*copy), printJson(report));
  EXPECT_NE(counterpartOf(copy->findings.front()), nullptr);
}

TEST(GitHub, TextCannotStartACommand) {
  Report report{.findings = {race(2, 1, "a,b:c.cu")}};
  report.findings.front().message = "5%0A\n::stop-commands::x";
  EXPECT_THAT(formatGitHub(report),
              StartsWith("::error file=a%2Cb%3Ac.cu,line=2,col=3,title=hetcheck (read-write-race)::"
                         "5%250A\uFFFD::stop-commands::x%0Aa,b:c.cu:1: written here\n1 finding"));
}

TEST(Sarif, EscapesPathsAndMessagesAndCountsUtf16) {
  Report report{.findings = {race(2, 1, "a b#\u00e9.cu")}};
  report.findings.front().message = "s[i](1) {0}";
  SourceLines lines = linesOf("a = 1;\n\u00e9tile = a;");
  const std::string text = formatSarif(report, lines, {}, "1");
  EXPECT_THAT(text, HasSubstr(R"("uri": "a%20b%23%C3%A9.cu")"));
  EXPECT_THAT(text, HasSubstr(R"x("s\\[i\\](1) {{0}}\n[written here](1)")x"));
  EXPECT_THAT(text, HasSubstr(R"("startColumn": 2)"));
  EXPECT_THAT(text, HasSubstr(R"("endColumn": 6)"));
}

} // namespace
} // namespace hetcheck
