#include "hetcheck/Report/Suppressions.h"
#include "Fixtures.h"
#include "hetcheck/Frontend/Literals.h"

#include <gmock/gmock.h>

namespace hetcheck {
namespace {

/// `@` stands for the marker, which clang-tidy would act on in this file.
SourceLines source(const std::string &text) {
  std::string result;
  for (const char byte : text)
    result += byte == '@' ? std::string("NO") + "LINT" : std::string{byte};
  return linesOf(result);
}

/// The race is between lines 2 and 4.
bool silences(const std::string &text) {
  SourceLines lines = source(text);
  return Suppressions(lines, findStrings).silences(race(2, 4));
}

TEST(Suppressions, EachFormCoversEitherAccess) {
  for (const char *text :
       {"\nx; // @(read-write-race): benign", "\n\n\nx; /* @(warp-mask, read-write-race) */",
        "// @NEXTLINE(*-race)\r\nx;", "\nx; // @", "\nx; // @ because",
        "\n\n// @BEGIN(read-write-race)\nx;\n// @END(read-write-race)"})
    EXPECT_TRUE(silences(text)) << text;
}

TEST(Suppressions, NearMissesCoverNothing) {
  for (const char *text :
       {"// @(read-write-race)\nx;", "\nx; // @(warp-mask)", "\nx; // @ (warp-mask)", "\nx; // @()",
        "\nx; // @(read-write-race", "\nx; // @NEXTLINE", "\nMY_@; @ING;", "// @BEGIN\nx;\n\nx;",
        "// @BEGIN(read-write-race)\nx;\n// @END(warp-mask)", "// @END\nx;\n// @BEGIN"})
    EXPECT_FALSE(silences(text)) << text;
}

TEST(Suppressions, AStringCoversOnlyWhatIsWrittenInAString) {
  EXPECT_FALSE(silences("\nx; puts(\"// @\");"));
  EXPECT_FALSE(silences("puts(R\"(// @NEXTLINE)\");\nx;"));
  EXPECT_TRUE(silences("\nx; puts(\"'\"); c = '\"'; // it's \"fine\": @"));
  EXPECT_TRUE(silences("source = R\"(\nx; // @\n)\";"));
}

TEST(Suppressions, OnlyOwnNamesThatSilencedNothingAreUnused) {
  SourceLines lines = source("// @ @(bugprone-x, *)\n"
                             "x; // @(read-write-race, warp-mask)\n"
                             "// @BEGIN(stream-race)\n"
                             "x; // @(read-write-race) @(missing-wait)");
  Suppressions suppressions(lines, findStrings);
  ASSERT_TRUE(suppressions.silences(race(2, 4)));
  const auto unused =
      suppressions.unusedIn("a.cu", {"read-write-race", "warp-mask", "stream-race"});
  ASSERT_EQ(unused.size(), 2U);
  EXPECT_EQ(unused[0].place, (Place{"a.cu", 2, 7}));
  EXPECT_EQ(unused[0].message, "no warp-mask finding is suppressed here");
  EXPECT_THAT(unused[1].message, testing::HasSubstr("END(stream-race) closes"));
}

} // namespace
} // namespace hetcheck
