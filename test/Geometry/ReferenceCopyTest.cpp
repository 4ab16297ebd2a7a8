// Compares the rules with a copy that is carried out byte by byte, on seeded random rects.
#include "hetcheck/Geometry/Describe.h"
#include "hetcheck/Geometry/Picture.h"
#include "hetcheck/Geometry/Rules.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

namespace hetcheck::geometry {
namespace {

class RandomRects {
public:
  explicit RandomRects(unsigned seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t bound) { return engine_() % bound; }

  Rect small() {
    Rect rect;
    rect.api = static_cast<Api>(below(static_cast<int>(Api::LevelZero) + 1));
    const bool is3D = rulesOf(rect.api).sliceTerm != SliceTerm::None;
    rect.region = {1 + below(5), 1 + below(4), is3D ? 1 + below(3) : 1};
    rect.widthUnit = 1 + below(2);
    rect.source = side(rect);
    rect.destination = side(rect);
    rect.sharesAllocation = below(2) == 0;
    if (rect.sharesAllocation) rect.destination.allocation = rect.source->allocation;
    return rect;
  }

  /// A small rect with a few terms and facts replaced by values at the edges of their type.
  Rect extreme() {
    Rect rect = small();
    Side &side = below(2) == 0 ? *rect.source : rect.destination;
    side.isArray = below(4) == 0;
    Allocation &memory = side.allocation;
    memory.isDeclared = below(2) == 0;
    for (auto *fact :
         {&memory.pitch, &memory.rowWidth, &memory.rows, &memory.slices, &memory.elementSize})
      if (below(2) == 0) *fact = below(2) == 0 ? edge() : below(9);
    for (auto *term : {&rect.region.x, &rect.region.y, &rect.region.z, &side.origin.x,
                       &side.origin.y, &side.origin.z, &side.rowPitch, &side.slicePitch})
      if (below(5) == 0) *term = edge();
    if (below(5) == 0) side.offset = static_cast<std::int64_t>(edge());
    return rect;
  }

private:
  std::uint64_t edge() { return (below(2) == 0 ? 0 : 1ULL << (31 + below(33))) - below(2); }

  Side side(const Rect &rect) {
    const Rules &rules = rulesOf(rect.api);
    Side side;
    side.offset = static_cast<std::int64_t>(below(24)) - 2;
    if (rules.hasOrigins)
      side.origin = {below(4), below(3), rules.sliceTerm == SliceTerm::None ? 0 : below(2)};
    side.rowPitch = below(6) == 0 ? 0 : 2 + below(14);
    const std::uint64_t rows = below(8);
    side.slicePitch = rules.sliceTerm == SliceTerm::Rows ? rows : rows * side.rowPitch;
    side.allocation.size = below(400);
    return side;
  }

  std::mt19937_64 engine_;
};

/// The offset of every byte that the copy touches on one side, in the order of the copy.
std::vector<std::int64_t> touched(const Rect &rect, const Side &side) {
  const Rules &rules = rulesOf(rect.api);
  const std::uint64_t width = rect.region.x * rect.widthUnit;
  const std::uint64_t row = side.rowPitch == 0 && rules.packsRows ? width : side.rowPitch;
  std::uint64_t slice = side.slicePitch * (rules.sliceTerm == SliceTerm::Rows ? row : 1);
  if (slice == 0 && rules.packsSlices) slice = row * rect.region.y;
  std::vector<std::int64_t> offsets;
  for (std::uint64_t z = side.origin.z; z < side.origin.z + rect.region.z; ++z)
    for (std::uint64_t y = side.origin.y; y < side.origin.y + rect.region.y; ++y)
      for (std::uint64_t x = side.origin.x; x < side.origin.x + width; ++x)
        offsets.push_back(side.offset + static_cast<std::int64_t>(z * slice + y * row + x));
  return offsets;
}

bool leaves(const std::vector<std::int64_t> &offsets, const Side &side) {
  const auto [low, high] = std::ranges::minmax(offsets);
  return low < 0 || high >= static_cast<std::int64_t>(*side.allocation.size);
}

bool has(const std::vector<Violation> &found, Rule rule, Role role = Role::Destination) {
  return std::ranges::count(found, Violation{rule, role}) != 0;
}

TEST(ReferenceCopy, AgreesOnBoundsAndOverlap) {
  RandomRects random(2169);
  int accepted = 0;
  int overlapping = 0;
  for (int round = 0; round < 20000; ++round) {
    const Rect rect = random.small();
    const auto found = check(rect);
    const auto from = touched(rect, *rect.source);
    const auto to = touched(rect, rect.destination);
    ASSERT_EQ(has(found, Rule::OutOfBounds, Role::Source), leaves(from, *rect.source)) << round;
    ASSERT_EQ(has(found, Rule::OutOfBounds), leaves(to, rect.destination)) << round;
    if (!found.empty() && !has(found, Rule::Overlap)) continue;

    const std::set<std::int64_t> written(to.begin(), to.end());
    ASSERT_EQ(written.size(), to.size()) << "a byte is written twice in round " << round;
    const bool readsWritten = std::ranges::any_of(from, [&](auto at) { return written.count(at); });
    ASSERT_EQ(has(found, Rule::Overlap), rect.sharesAllocation && readsWritten) << round;
    ++(found.empty() ? accepted : overlapping);
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_GT(overlapping, 500);
}

/// What a runtime passes for a SYCL range and id if it takes their terms in the given order.
Rect subBufferRead(Xyz shape, Xyz at, Xyz range, std::uint64_t element, bool isReversed) {
  Rect rect;
  Side &buffer = rect.source.emplace();
  buffer.allocation = {.size = shape.x * shape.y * shape.z * element,
                       .rowWidth = shape.x * element,
                       .rows = shape.y,
                       .slices = shape.z,
                       .elementSize = element,
                       .isDeclared = true};
  rect.destination.allocation.size = buffer.allocation.size;
  const auto slowest = shape.z > 1 ? &Xyz::z : &Xyz::y;
  if (isReversed)
    for (Xyz *terms : {&shape, &at, &range}) std::swap(terms->x, terms->*slowest);
  rect.region = {range.x * element, range.y, range.z};
  for (Side *side : {&buffer, &rect.destination}) {
    side->origin = {at.x * element, at.y, at.z};
    side->rowPitch = shape.x * element;
    side->slicePitch = side->rowPitch * shape.y;
  }
  return rect;
}

TEST(ReferenceCopy, ReversedTermsAreMendedToTheIntendedBytes) {
  RandomRects random(7);
  for (int round = 0; round < 3000; ++round) {
    const Xyz shape{2 + random.below(9), 2 + random.below(9), 1 + random.below(3)};
    if (shape.x == (shape.z > 1 ? shape.z : shape.y)) continue;
    const Xyz at{random.below(shape.x - 1), random.below(shape.y - 1), random.below(shape.z)};
    const Xyz range{2 + random.below(shape.x - at.x - 1), 2 + random.below(shape.y - at.y - 1),
                    1 + random.below(shape.z - at.z)};
    const std::uint64_t element = 1ULL << random.below(4);
    const Rect right = subBufferRead(shape, at, range, element, false);
    const Rect wrong = subBufferRead(shape, at, range, element, true);
    ASSERT_THAT(check(right), testing::IsEmpty()) << round;
    ASSERT_FALSE(check(wrong).empty()) << round;
    const auto correction = findCorrection(wrong);
    ASSERT_TRUE(correction) << round;
    ASSERT_EQ(correction->mend, Mend::ReverseAll) << round;
    ASSERT_EQ(touched(correction->rect, *correction->rect.source), touched(right, *right.source));
    ASSERT_EQ(correction->rect, right) << round;
  }
}

TEST(ReferenceCopy, ExtremeTermsGiveBoundedAnswers) {
  RandomRects random(64);
  for (int round = 0; round < 4000; ++round) {
    const Rect rect = random.extreme();
    const auto found = check(rect);
    if (found.empty()) continue;
    for (const Violation &violation : found) ASSERT_NE(describe(rect, violation), "");
    const auto correction = findCorrection(rect);
    if (correction) {
      ASSERT_THAT(check(correction->rect), testing::IsEmpty()) << round;
      ASSERT_NE(describe(rect, *correction), "");
    }
    ASSERT_LT(drawRect(rect, correction ? &correction->rect : nullptr, found[0].role).size(),
              2000U);
  }
}

} // namespace
} // namespace hetcheck::geometry
