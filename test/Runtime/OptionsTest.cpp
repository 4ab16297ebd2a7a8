#include "Launch/Options.h"
#include "Launch/Output.h"

#include <gmock/gmock.h>

namespace hetcheck::runtime {
namespace {

using testing::HasSubstr;

Options parsed(std::string_view text) {
  Options options;
  EXPECT_EQ(parseOptions(text, options), std::nullopt) << text;
  return options;
}

std::string errorOf(std::string_view text) {
  Options options;
  return parseOptions(text, options).value_or("no error");
}

TEST(Options, TakesAnySeparatorAndTheLastSetting) {
  const Options options = parsed(" abort:heap=0,exit_code=3\texit_code=7\r\nquiet=true quiet=0::");
  EXPECT_TRUE(options.abort);
  EXPECT_FALSE(options.heap);
  EXPECT_FALSE(options.quiet);
  EXPECT_EQ(options.exitCode, 7);
}

TEST(Options, ATraceFileTurnsTracingOn) {
  EXPECT_TRUE(parsed("trace_file=t").trace);
  EXPECT_FALSE(parsed("log=t").trace);
}

TEST(Options, ReadsBackAnyPathThatItSpells) {
  for (const char *path : {"a b", "a:b,c", "it's", R"("it's"=)", "'", "\n"})
    EXPECT_EQ(parsed(spellOption("log", path) + ":abort").log, path);
}

TEST(Options, AShapeIsACArrayType) {
  const auto shapes = parsed("shape=double[2][6][10] shape=12[5]").shapes;
  EXPECT_THAT(shapes, testing::ElementsAre(testing::FieldsAre(8, 10, 6, 2, 0),
                                           testing::FieldsAre(12, 5, 1, 1, 0)));
}

TEST(Options, SaysWhatIsWrong) {
  EXPECT_THAT(errorOf("abrot=1"), HasSubstr("unknown option 'abrot'"));
  EXPECT_THAT(errorOf("abort=yes"), HasSubstr("takes 0 or 1, not 'yes'"));
  EXPECT_THAT(errorOf("log"), HasSubstr("takes a path"));
  EXPECT_THAT(errorOf("log='a"), HasSubstr("quote"));
  for (const char *code : {"256", "-1", "", "1x"})
    EXPECT_THAT(errorOf(std::string("exit_code=") + code), HasSubstr("0 to 255"));
  for (const char *shape : {"int", "6x10", "[6]", "int[]", "int[0][4]", "int[4", "int[4]x", "0[4]",
                            "int[1][1][1][1]", "int[4294967296][4294967296]"})
    EXPECT_THAT(errorOf(std::string("shape=") + shape), HasSubstr("array type")) << shape;
}

TEST(Json, EscapesWhatAPathMayHold) {
  EXPECT_EQ(jsonString("a\"\\\n"), R"("a\"\\\u000a")");
  EXPECT_EQ(jsonString("\xC3\xA9 \xE9 \xED\xA0"), "\"\xC3\xA9 \\ufffd \\ufffd\\ufffd\"");
}

} // namespace
} // namespace hetcheck::runtime
