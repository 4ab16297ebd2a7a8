// The public interface and the matchers, driven through the entry for plug-in tables.
#include "hetcheck/Runtime/Matchers.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <memory>

#include <malloc.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/allocator_interface.h>
#endif

namespace hetcheck::shim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using Xyz = std::array<std::uint64_t, 3>;

template <typename Order>
concept CanPlaceASyclRange = requires(CopyMatcher<SyclOrder> copy, Order id) { copy.at(id); };
static_assert(CanPlaceASyclRange<SyclOrder> && !CanPlaceASyclRange<XFirst>);

/// A buffer of 240 bytes, and a recording that takes the violations.
class Interface : public testing::Test {
protected:
  Interface() { hetcheck_buffer_created(this, 240); }
  ~Interface() override { hetcheck_buffer_destroyed(this); }

  hetcheck_side device(Xyz origin, std::uint64_t row, std::uint64_t slice = 0) const {
    return {HETCHECK_SPACE_DEVICE, 1, this, {origin[0], origin[1], origin[2]}, row, slice};
  }
  static hetcheck_side host(const void *pointer, std::uint64_t row = 0) {
    return {HETCHECK_SPACE_HOST, 0, pointer, {}, row, 0};
  }
  static int copy(Xyz region, const hetcheck_side &from, const hetcheck_side &to) {
    const hetcheck_copy call{"copy", {region[0], region[1], region[2]}, from, to};
    const int status = hetcheck_copy_begin(&call);
    hetcheck_copy_end();
    return status;
  }
  Copy last() const { return recording.copies().back(); }

  /// The check that a packed fill of the host memory breaks, if any.
  std::string checkOfFill(const void *pointer, std::uint64_t width, std::uint64_t rows) {
    copy({width, rows, 1}, {}, host(pointer));
    return last().check;
  }

  template <typename Matcher> std::string mismatch(const Matcher &matcher) const {
    testing::StringMatchResultListener listener;
    EXPECT_FALSE(testing::ExplainMatchResult(matcher, last(), &listener));
    return listener.str();
  }

  Recording recording{HETCHECK_EXPECT_VIOLATIONS};
  /// Not on the heap, so the shim does not know its size.
  static inline int cells[60] = {};
};

TEST_F(Interface, MatchesInEitherOrder) {
  copy({12, 2, 1}, device({16, 1, 0}, 40), host(cells));
  EXPECT_THAT(last(), DeviceToHost<int>(SyclOrder{2, 3}).at(SyclOrder{1, 4}).of(SyclOrder{6, 10}));
  EXPECT_THAT(last(), DeviceToHost<int>(XFirst{3, 2}).at(XFirst{4, 1}).of(XFirst{10, 6}));
  EXPECT_THAT(last(), DeviceToHost<int>(XFirst{3, 2}).otherAt(XFirst{0, 0}).otherOf(XFirst{3, 2}));
}

TEST_F(Interface, MatchesThreeAxesOnTheDeviceSideOfAWrite) {
  copy({8, 3, 1}, host(cells), device({4, 0, 2}, 20, 80));
  const auto write = HostToDevice<int>(SyclOrder{1, 3, 2});
  EXPECT_THAT(last(), write.at(SyclOrder{2, 0, 1}).of(SyclOrder{3, 4, 5}));
  EXPECT_EQ(mismatch(write.at(SyclOrder{1, 0, 2})),
            "but terms are reversed: the id is {2, 0, 1}, not {1, 0, 2}");
  EXPECT_THAT(mismatch(write.of(SyclOrder{4, 3, 5})), HasSubstr("a slice pitch of 80 bytes"));
}

TEST_F(Interface, SaysThatTermsAreReversed) {
  copy({24, 10, 1}, device({}, 24), host(cells));
  EXPECT_EQ(last().check, "");
  EXPECT_EQ(mismatch(DeviceToHost<int>(SyclOrder{6, 10}).of(SyclOrder{6, 10})),
            "but terms are reversed: the range is {10, 6}, not {6, 10}; terms are reversed: the "
            "pitches are those of a {10, 6} buffer, not {6, 10}");
}

TEST_F(Interface, ExplainsOtherMismatchesWithoutBlamingTheOrder) {
  copy({3, 2, 1}, device({}, 40), host(cells));
  EXPECT_THAT(mismatch(DeviceToHost<int>(XFirst{3, 2})), HasSubstr("in elements, not bytes"));
  EXPECT_EQ(mismatch(DeviceToHost<char>(XFirst{3, 4})), "but the range is {3, 2}, not {3, 4}");
  EXPECT_EQ(mismatch(DeviceToHost<char>(XFirst{3})), "but the range is {3, 2}, not {3}");
  EXPECT_EQ(mismatch(HostToDevice<char>(XFirst{3, 2})), "but it is device-to-host");
  EXPECT_THAT(mismatch(DeviceToHost<char>(XFirst{3, 2}).of(XFirst{40, 7})),
              HasSubstr("a size of 240 bytes"));
}

TEST_F(Interface, ARecordingHoldsTheCopiesOfItsScope) {
  const auto fill = DeviceFill<int>(XFirst{2, 2});
  EXPECT_THAT(recording, Not(HasOneCopy(fill)));
  copy({8, 2, 1}, {}, device({}, 40));
  {
    const Recording inner;
    copy({8, 2, 1}, {}, device({}, 40));
    EXPECT_THAT(inner, HasOneCopy(fill));
  }
  copy({8, 1, 1}, host(cells), host(cells + 30));
  EXPECT_THAT(recording, Not(HasOneCopy(fill)));
  EXPECT_THAT(recording.copies(), ElementsAre(fill, fill, HostToHost<int>(XFirst{2})));
}

TEST_F(Interface, ACopyInsideAnotherCountsOnce) {
  const hetcheck_copy outer{"outer", {8, 2, 1}, device({}, 40), host(cells)};
  hetcheck_copy_begin(&outer);
  copy({8, 2, 1}, device({}, 40), host(cells));
  hetcheck_copy_end();
  EXPECT_THAT(recording, HasOneCopy(Field(&Copy::call, "outer")));
}

TEST_F(Interface, ADeclarationHoldsWhileItLives) {
  const auto checkOfTransposed = [&] {
    copy({24, 10, 1}, device({}, 24), host(cells));
    return last().check;
  };
  const hetcheck_shape shape = shapeOf<int>(SyclOrder{6, 10});
  {
    const auto declared = Declaration::ofBuffer(this, shape);
    EXPECT_EQ(checkOfTransposed(), "reversed-axes");
    EXPECT_THAT(last().message, HasSubstr("terms are reversed"));
  }
  EXPECT_EQ(checkOfTransposed(), "");
  {
    const auto declared = Declaration::bySize(shape);
    EXPECT_EQ(checkOfTransposed(), "reversed-axes");
    const auto own = Declaration::ofBuffer(this, shapeOf<int>(SyclOrder{10, 6}));
    EXPECT_EQ(checkOfTransposed(), "");
  }
  EXPECT_EQ(checkOfTransposed(), "");
}

TEST_F(Interface, APointerIntoDeclaredMemoryCountsAsAnOrigin) {
  const auto declared = Declaration::ofMemory(cells, shapeOf<int>(SyclOrder{6, 8}, 40));
  EXPECT_EQ(copy({12, 2, 1}, device({}, 40), host(cells + 14, 40)), 0);
  EXPECT_THAT(
      last(),
      AllOf(Field(&Copy::check, ""),
            DeviceToHost<int>(SyclOrder{2, 3}).otherAt(SyclOrder{1, 4}).otherOf(SyclOrder{6, 8})));
  EXPECT_EQ(copy({12, 2, 1}, device({}, 40), host(cells + 16, 40)), 0);
  EXPECT_THAT(last().message, HasSubstr("leaves the destination"));
  EXPECT_EQ(copy({12, 2, 1}, device({}, 40), host(cells + 54, 40)), -1);
}

TEST_F(Interface, KnowsTheSizeOfEveryKindOfHeapBlock) {
  void *aligned = nullptr;
  ASSERT_EQ(posix_memalign(&aligned, 256, 64), 0);
  for (void *block : {std::malloc(64), std::calloc(8, 8), std::aligned_alloc(64, 64), aligned,
                      memalign(32, 64), valloc(64), reallocarray(std::malloc(5000), 4, 16)}) {
    EXPECT_EQ(checkOfFill(block, 8, 8), "");
    EXPECT_NE(checkOfFill(block, 5, 13), "");
    EXPECT_NE(checkOfFill(static_cast<char *>(block) + 1, 8, 8), "");
    std::free(block);
  }
  const std::vector<char> large(3 << 20);
  EXPECT_EQ(checkOfFill(&large[2 << 20], 1024, 1024), "");
  EXPECT_NE(checkOfFill(&large[2 << 20], 1024, 1025), "");
}

TEST_F(Interface, AProgramThatAsksForTheSlackMayUseIt) {
  const auto block = std::make_unique<char[]>(41);
  EXPECT_NE(checkOfFill(block.get(), 42, 1), "");
  EXPECT_EQ(checkOfFill(block.get(), malloc_usable_size(block.get()), 1), "");
}

TEST_F(Interface, ADeclarationEndsWhenItsBlockIsFreed) {
  const hetcheck_shape shape = shapeOf<int>(SyclOrder{6, 10});
  auto block = std::make_unique<int[]>(60);
  const auto address = reinterpret_cast<std::uintptr_t>(block.get());
  ASSERT_EQ(hetcheck_declare_memory(block.get(), &shape), 0);
  EXPECT_EQ(checkOfFill(block.get(), 24, 10), "reversed-axes");
  block.reset();
#ifdef __SANITIZE_ADDRESS__
  // Ends the block's quarantine.
  __sanitizer_purge_allocator();
#endif
  std::vector<std::unique_ptr<int[]>> later(10000);
  for (auto &other : later) other = std::make_unique<int[]>(60);
  const auto heir = std::ranges::find(later, address, [](const auto &other) {
    return reinterpret_cast<std::uintptr_t>(other.get());
  });
  ASSERT_NE(heir, later.end());
  EXPECT_EQ(checkOfFill(heir->get(), 24, 10), "");
}

TEST_F(Interface, TakesNullPointersAndHugeTerms) {
  EXPECT_EQ(hetcheck_copy_begin(nullptr), 0);
  hetcheck_copy_end();
  hetcheck_copy_end();
  hetcheck_undeclare(nullptr);
  hetcheck_undeclare_by_size(nullptr);
  hetcheck_recording_end(nullptr);
  EXPECT_EQ(hetcheck_recording_get(nullptr, 0), nullptr);
  EXPECT_EQ(copy({8, 2, 1}, host(nullptr), host(nullptr)), 0);
  EXPECT_EQ(last().check, "");
  constexpr std::uint64_t huge = UINT64_MAX;
  EXPECT_EQ(copy({huge, huge, huge}, device({huge, huge, huge}, huge, huge), host(cells)), -1);
  EXPECT_THAT(last().message, HasSubstr("overflow"));
}

} // namespace
} // namespace hetcheck::shim
