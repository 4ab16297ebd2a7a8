// Each well-known slip, with the rule that it breaks and the words of its correction.
#include "hetcheck/Geometry/Describe.h"
#include "hetcheck/Geometry/Picture.h"

#include <gmock/gmock.h>

namespace hetcheck::geometry {
namespace {

/// "clean", or the first rule broken and the correction, if there is one.
std::string verdict(const Rect &rect) {
  const auto found = check(rect);
  if (found.empty()) return "clean";
  const auto correction = findCorrection(rect);
  return std::string(nameOf(found[0].rule)) +
         (correction ? ": " + describe(rect, *correction) : "");
}

Side linear(std::uint64_t pitch, std::uint64_t size) {
  return {.rowPitch = pitch, .allocation = {.size = size}};
}

/// 20 rows of 100 bytes, 512 bytes apart.
Side pitched(std::uint64_t pitch) {
  return {.rowPitch = pitch,
          .allocation = {.size = 10240, .pitch = 512, .rowWidth = 100, .rows = 20}};
}

/// 6 rows of 10 ints.
Side declared(Xyz origin, std::uint64_t pitch) {
  return {.origin = origin,
          .rowPitch = pitch,
          .allocation = {.size = 240,
                         .rowWidth = 40,
                         .rows = 6,
                         .slices = 1,
                         .elementSize = 4,
                         .isDeclared = true}};
}

Rect copy(Api api, Xyz region, const Side &from, const Side &to) {
  return {.api = api, .region = region, .source = from, .destination = to};
}

TEST(Rules, HeightInBytes) {
  EXPECT_EQ(verdict(copy(Api::BufferRect, {48, 32, 1}, linear(192, 7680), linear(48, 384))),
            "out-of-bounds: the height is in bytes but must count rows: "
            "pass region {48 bytes, 8 rows, 1 slice}");
  EXPECT_EQ(verdict(copy(Api::BufferRect, {48, 8, 1}, linear(192, 7680), linear(0, 384))), "clean");
}

TEST(Rules, PlainOverrunHasNoCorrection) {
  EXPECT_EQ(verdict({.api = Api::Memset2D, .region = {100, 24, 1}, .destination = pitched(512)}),
            "out-of-bounds");
}

TEST(Rules, WidthAndHeightExchanged) {
  EXPECT_EQ(verdict(copy(Api::Sycl2D, {112, 12, 1}, linear(128, 3584), linear(48, 1344))),
            "row-pitch-too-small: width and height are exchanged: pass region {48 bytes, 28 rows}");
}

TEST(Rules, Pitches) {
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {100, 20, 1}, linear(100, 2000), pitched(512))), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {100, 20, 1}, linear(100, 2000), pitched(100))),
            "wrong-row-pitch: the pitch must be the allocation's: "
            "pass destination row pitch 512 bytes");
  EXPECT_THAT(verdict(copy(Api::Memcpy2D, {100, 20, 1}, linear(512, 2000), pitched(100))),
              testing::HasSubstr("the source and destination pitches are exchanged"));
  EXPECT_THAT(verdict(copy(Api::Memcpy2D, {100, 20, 1}, linear(25, 2000), pitched(512))),
              testing::EndsWith("must be in bytes: pass source row pitch 100 bytes"));
}

TEST(Rules, OtherStridesOverPitchedMemoryAreLegitimate) {
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {100, 10, 1}, pitched(1024), linear(100, 1000))), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {4, 20, 1}, pitched(516), linear(4, 80))), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {512, 20, 1}, pitched(512), pitched(512))), "clean");
}

TEST(Rules, ZerosDependOnTheApi) {
  const Side side = linear(16, 64);
  EXPECT_EQ(verdict(copy(Api::BufferRect, {0, 4, 1}, side, side)), "zero-extent");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {16, 0, 1}, side, side)), "clean");
  EXPECT_EQ(verdict(copy(Api::LevelZero, {16, 4, 0}, side, side)), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy3D, {16, 4, 0}, side, side)),
            "zero-depth: a 2D region has a depth of 1: pass region {16 bytes, 4 rows, 1 slice}");
  EXPECT_EQ(verdict(copy(Api::Driver2D, {16, 4, 1}, linear(0, 64), side)), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {16, 1, 1}, linear(0, 64), side)), "clean");
  EXPECT_EQ(verdict(copy(Api::Memcpy2D, {16, 4, 1}, linear(0, 64), side)), "row-pitch-too-small");
}

TEST(Rules, SliceHeightOfTheRegion) {
  Side volume{.origin = {16, 6, 2}, .rowPitch = 128, .slicePitch = 5};
  const Side box{.rowPitch = 32, .slicePitch = 5};
  EXPECT_THAT(verdict(copy(Api::Driver3D, {32, 5, 3}, volume, box)),
              testing::StartsWith("slice-pitch-too-small"));
  volume.slicePitch = 20;
  EXPECT_EQ(verdict(copy(Api::Driver3D, {32, 5, 3}, volume, box)), "clean");
}

TEST(Rules, OnlyTheDriverPacksSlicesOfNoHeight) {
  const Side packed = linear(32, 480);
  EXPECT_EQ(verdict(copy(Api::Driver3D, {32, 5, 3}, packed, packed)), "clean");
  EXPECT_THAT(verdict(copy(Api::Driver3D, {32, 5, 4}, packed, packed)),
              testing::StartsWith("out-of-bounds"));
  const Side window{.origin = {0, 2, 0}, .rowPitch = 32};
  EXPECT_THAT(verdict(copy(Api::Driver3D, {32, 5, 3}, window, packed)),
              testing::StartsWith("slice-pitch-too-small"));
  EXPECT_THAT(verdict(copy(Api::Memcpy3D, {32, 5, 3}, packed, packed)),
              testing::StartsWith("slice-pitch-too-small"));
}

TEST(Rules, ArrayWidthInBytes) {
  const Side array{.originUnit = 4,
                   .isArray = true,
                   .allocation = {.rowWidth = 40, .rows = 6, .slices = 1, .elementSize = 4}};
  Rect rect = copy(Api::Memcpy3D, {40, 6, 1}, linear(40, 240), array);
  rect.widthUnit = 4;
  EXPECT_THAT(verdict(rect), testing::EndsWith("pass region {10 elements, 6 rows, 1 slice}"));
  rect.region.x = 10;
  EXPECT_EQ(verdict(rect), "clean");
}

TEST(Rules, DeclaredShape) {
  const auto read = [](Xyz region, const Side &from) {
    return verdict(copy(Api::BufferRect, region, from, {}));
  };
  EXPECT_EQ(read({12, 2, 1}, declared({16, 1, 0}, 40)), "clean");
  EXPECT_EQ(read({12, 2, 1}, declared({56, 0, 0}, 40)), "clean");
  EXPECT_EQ(read({240, 1, 1}, declared({}, 0)), "clean");
  EXPECT_THAT(read({24, 10, 1}, declared({}, 24)), testing::HasSubstr("terms are reversed"));
  EXPECT_THAT(read({24, 10, 1}, declared({}, 0)), testing::HasSubstr("are exchanged"));
  EXPECT_THAT(read({12, 2, 1}, declared({32, 1, 0}, 40)), testing::StartsWith("outside-shape"));
  EXPECT_EQ(read({3, 2, 1}, declared({1, 1, 0}, 40)),
            "partial-element: the x terms count elements of 4 bytes but must be in bytes: pass "
            "region {12 bytes, 2 rows, 1 slice}, source origin {4 bytes, 1 row, 0 slices}");
}

TEST(Picture, ShowsTheRegionAsWrittenAndAsMeant) {
  const Rect written = copy(Api::BufferRect, {8, 3, 1}, declared({4, 4, 0}, 24), {});
  const auto correction = findCorrection(written);
  ASSERT_TRUE(correction);
  EXPECT_EQ(drawRect(written, &correction->rect, Role::Source), "source: 6 rows of 10 elements\n"
                                                                "as written   as meant\n"
                                                                "..........   ..........\n"
                                                                "..........   ....###...\n"
                                                                ".....##...   ....###...\n"
                                                                ".##....##.   ..........\n"
                                                                "..........   ..........\n"
                                                                "..........   ..........\n");
  EXPECT_EQ(drawRect(written, nullptr, Role::Destination), "");
}

TEST(Picture, MarksOverlapAndWhatLiesOutside) {
  EXPECT_EQ(drawPanels("grid", 4, 2, {{"chunks", {{-1, 0, 3, 1, '0'}, {1, 0, 2, 3, '1'}}}}),
            "grid; ! is outside\nchunks\n!0*1.\n .11.\n  !!\n");
}

TEST(Picture, ScalesWithoutInventingOverlap) {
  const std::string picture =
      drawPanels("grid", 1000, 1, {{"", {{0, 0, 500, 1, 'a'}, {500, 0, 500, 1, 'b'}}}});
  EXPECT_EQ(picture, "grid; a cell is 42 wide and 1 high\n\naaaaaaaaaaabbbbbbbbbbbbb\n");
}

} // namespace
} // namespace hetcheck::geometry
