// GoogleTest matchers for recorded copies (GoogleTest 1.11 or later).
//
//   EXPECT_THAT(recording, HasOneCopy(DeviceToHost<int>(SyclOrder{2, 3})
//                                         .at(SyclOrder{1, 4})
//                                         .of(SyclOrder{6, 10})));
#pragma once

#include "hetcheck/Runtime/Shim.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <sstream>
#include <utility>

namespace hetcheck::shim {

/// Matches a `Copy`. All its terms are in one `Order`, so the orders cannot be mixed.
template <typename Order> class CopyMatcher {
public:
  using is_gtest_matcher = void;

  CopyMatcher(hetcheck_space from, hetcheck_space to, std::uint64_t elementSize, Order range)
      : from_(from), to_(to), element_(elementSize), range_(range) {}

  /// Where the range begins in the device's buffer, and that buffer's extents. Where both sides or
  /// neither are on the device, these two speak of the source.
  CopyMatcher at(const Order &id) const { return with(&CopyMatcher::id_, id); }
  CopyMatcher of(const Order &extents) const { return with(&CopyMatcher::extents_, extents); }
  /// The same for the other side.
  CopyMatcher otherAt(const Order &id) const { return with(&CopyMatcher::otherId_, id); }
  CopyMatcher otherOf(const Order &extents) const {
    return with(&CopyMatcher::otherExtents_, extents);
  }

  bool MatchAndExplain(const Copy &copy, std::ostream *out) const {
    std::vector<std::string> faults;
    if (copy.source.space != from_ || copy.destination.space != to_)
      faults.push_back("it is " + directionOf(copy.source.space, copy.destination.space));
    compare("range", range_, 1, copy.region, faults);
    const bool isSource = from_ == HETCHECK_SPACE_DEVICE || from_ == to_;
    compareSide("", id_, extents_, copy, isSource, faults);
    compareSide("other side's ", otherId_, otherExtents_, copy, !isSource, faults);
    if (out)
      for (std::size_t index = 0; index < faults.size(); ++index)
        *out << (index == 0 ? "but " : "; ") << faults[index];
    return faults.empty();
  }

  void DescribeTo(std::ostream *out) const {
    *out << "is a " << directionOf(from_, to_) << (from_ == HETCHECK_SPACE_NONE ? "" : " copy")
         << " of range " << text(range_);
    if (id_) *out << " at id " << text(*id_);
    if (extents_) *out << " of a " << text(*extents_) << " buffer";
    if (otherId_) *out << ", other side at id " << text(*otherId_);
    if (otherExtents_) *out << ", other side of " << text(*otherExtents_);
    *out << " (" << (Order::isContiguousLast ? "SYCL order" : "x first") << ", elements of "
         << element_ << " bytes)";
  }

  void DescribeNegationTo(std::ostream *out) const {
    *out << "is not one that ";
    DescribeTo(out);
  }

private:
  using Xyz = std::array<std::uint64_t, 3>;

  CopyMatcher with(std::optional<Order> CopyMatcher::*member, const Order &terms) const {
    CopyMatcher result = *this;
    result.*member = terms;
    return result;
  }

  static Xyz reversed(Xyz terms, std::size_t rank) {
    std::swap(terms[0], terms[rank - 1]);
    return terms;
  }

  Xyz inBytes(Xyz terms) const {
    terms[0] *= element_;
    return terms;
  }

  static std::string text(const Xyz &terms, std::size_t rank) {
    std::string result = "{";
    for (std::size_t index = 0; index < rank; ++index)
      result += (index == 0 ? "" : ", ") +
                std::to_string(terms[Order::isContiguousLast ? rank - 1 - index : index]);
    return result + "}";
  }
  static std::string text(const Order &terms) { return text(terms.xyz(0), terms.rank()); }

  /// `actual` has x in bytes.
  void compare(const std::string &what, const Order &expected, std::uint64_t absent, Xyz actual,
               std::vector<std::string> &faults) const {
    const Xyz meant = expected.xyz(absent);
    if (actual == inBytes(meant)) return;
    std::ostringstream fault;
    if (actual == inBytes(reversed(meant, expected.rank())))
      fault << "terms are reversed: ";
    else if (actual == meant)
      fault << "x was passed in elements, not bytes: ";
    fault << "the " << what << " is ";
    if (actual[0] % element_ != 0) {
      fault << actual[0] << " bytes, " << actual[1] << " rows and " << actual[2] << " slices";
    } else {
      std::size_t rank = 3;
      while (rank > expected.rank() && actual[rank - 1] == absent) --rank;
      actual[0] /= element_;
      fault << text(actual, rank);
    }
    fault << ", not " << text(expected);
    faults.push_back(fault.str());
  }

  /// Whether the pitches, and what is known of the allocation, are those of such a buffer.
  bool hasExtents(const Xyz &extents, const hetcheck_side &side,
                  const hetcheck_allocation &memory) const {
    const std::uint64_t row = extents[0] * element_;
    const std::uint64_t pitch = memory.row_width == row ? memory.row_pitch : row;
    return side.row_pitch == pitch && (extents[2] == 1 || side.slice_pitch == pitch * extents[1]) &&
           (memory.size == 0 || memory.size == pitch * extents[1] * extents[2]);
  }

  void compareSide(const std::string &whose, const std::optional<Order> &id,
                   const std::optional<Order> &extents, const Copy &copy, bool isSource,
                   std::vector<std::string> &faults) const {
    const hetcheck_side &side = isSource ? copy.source : copy.destination;
    const auto &memory = isSource ? copy.sourceAllocation : copy.destinationAllocation;
    if (id) compare(whose + "id", *id, 0, {side.origin[0], side.origin[1], side.origin[2]}, faults);
    if (!extents || hasExtents(extents->xyz(1), side, memory)) return;
    std::ostringstream fault;
    const Xyz other = reversed(extents->xyz(1), extents->rank());
    if (hasExtents(other, side, memory)) {
      fault << "terms are reversed: the " << whose << "pitches are those of a "
            << text(other, extents->rank()) << " buffer";
    } else {
      fault << "the " << whose << "buffer has a row pitch of " << side.row_pitch << " bytes";
      if (extents->rank() == 3) fault << ", a slice pitch of " << side.slice_pitch << " bytes";
      if (memory.size != 0) fault << " and a size of " << memory.size << " bytes";
    }
    fault << ", not " << text(*extents);
    faults.push_back(fault.str());
  }

  hetcheck_space from_;
  hetcheck_space to_;
  std::uint64_t element_;
  Order range_;
  std::optional<Order> id_;
  std::optional<Order> extents_;
  std::optional<Order> otherId_;
  std::optional<Order> otherExtents_;
};

template <typename Element, typename Order> CopyMatcher<Order> DeviceToHost(const Order &range) {
  return {HETCHECK_SPACE_DEVICE, HETCHECK_SPACE_HOST, sizeof(Element), range};
}
template <typename Element, typename Order> CopyMatcher<Order> HostToDevice(const Order &range) {
  return {HETCHECK_SPACE_HOST, HETCHECK_SPACE_DEVICE, sizeof(Element), range};
}
template <typename Element, typename Order> CopyMatcher<Order> DeviceToDevice(const Order &range) {
  return {HETCHECK_SPACE_DEVICE, HETCHECK_SPACE_DEVICE, sizeof(Element), range};
}
template <typename Element, typename Order> CopyMatcher<Order> HostToHost(const Order &range) {
  return {HETCHECK_SPACE_HOST, HETCHECK_SPACE_HOST, sizeof(Element), range};
}
template <typename Element, typename Order> CopyMatcher<Order> DeviceFill(const Order &range) {
  return {HETCHECK_SPACE_NONE, HETCHECK_SPACE_DEVICE, sizeof(Element), range};
}

/// Matches a `Recording` with exactly one copy, which matches the given matcher. For several
/// copies, give `recording.copies()` to ElementsAre or Contains.
class HasOneCopy {
public:
  using is_gtest_matcher = void;

  explicit HasOneCopy(testing::Matcher<const Copy &> copy) : copy_(std::move(copy)) {}

  bool MatchAndExplain(const Recording &recording, testing::MatchResultListener *listener) const {
    const std::vector<Copy> copies = recording.copies();
    if (copies.size() == 1) return copy_.MatchAndExplain(copies.front(), listener);
    if (copies.empty())
      *listener << "as nothing was intercepted; is hetcheck_rt linked before the API's library?";
    else
      *listener << "which begins with " << copies[0] << " and " << copies[1];
    return false;
  }

  void DescribeTo(std::ostream *out) const {
    *out << "has one copy, which ";
    copy_.DescribeTo(out);
  }

  void DescribeNegationTo(std::ostream *out) const {
    *out << "has no copy, several, or one that ";
    copy_.DescribeNegationTo(out);
  }

private:
  testing::Matcher<const Copy &> copy_;
};

} // namespace hetcheck::shim
