// The box around the wanted pairs is cut until no piece holds an unwanted one.
#include "Region.h"

#include <algorithm>
#include <array>
#include <climits>
#include <deque>
#include <set>
#include <utility>

namespace hetcheck::order {
namespace {

using Pairs = std::vector<PointPair>;

constexpr std::size_t MaxCuts = 24;
/// Two bits of a word for each.
constexpr std::size_t MaxDimensions = 32;
/// How many pairs a cut is chosen by.
constexpr std::size_t SampleSize = 400;

/// A coordinate of one side, or the difference of two; negative for the side that has no part.
struct Dimension {
  int first, second;
  unsigned kind;
};

struct Bounds {
  int low = INT_MAX, high = INT_MIN;
};
using Box = std::vector<Bounds>;

Pairs sampleOf(const Pairs &pairs) {
  if (pairs.size() <= SampleSize) return pairs;
  // A step with no small factor does not fall in with the period of a ring.
  constexpr std::size_t Step = 1'000'003;
  Pairs sample;
  for (std::size_t index = 0; index < SampleSize; ++index)
    sample.push_back(pairs[index * Step % pairs.size()]);
  return sample;
}

class Cover {
public:
  Cover(Terms &terms, const Points &first, const Points &second, const Pairs &unwanted)
      : terms_(terms), first_(first), second_(second), unwanted_(unwanted) {
    const auto varies = [](const Points &points, std::size_t index) {
      for (std::size_t at = index; at < points.values.size(); at += points.terms.size())
        if (points.values[at] != points.values[index]) return true;
      return false;
    };
    for (int own = 0; own < int(first.terms.size()); ++own)
      for (int other = 0; other < int(second.terms.size()); ++other)
        if (first.kinds[own] == second.kinds[other] && varies(first, own) && varies(second, other))
          dimensions_.push_back({own, other, first.kinds[own]});
    for (int own = 0; own < int(first.terms.size()); ++own)
      if (varies(first, own)) dimensions_.push_back({own, -1, first.kinds[own]});
    for (int other = 0; other < int(second.terms.size()); ++other)
      if (varies(second, other)) dimensions_.push_back({-1, other, second.kinds[other]});
    std::ranges::sort(dimensions_, {}, [](const Dimension &each) {
      return std::tuple(each.kind, each.first < 0 || each.second < 0, each.second, each.first);
    });
    dimensions_.resize(std::min(dimensions_.size(), MaxDimensions));
  }

  Term of(Pairs wanted, bool mayExceed) {
    Term all = terms_.constant(0);
    std::deque<std::pair<Pairs, Pairs>> pieces;
    pieces.emplace_back(std::move(wanted), unwanted_);
    for (std::size_t cuts = 0; !pieces.empty(); pieces.pop_front()) {
      auto &[inside, others] = pieces.front();
      std::erase_if(inside, [&](PointPair pair) {
        return std::ranges::any_of(taken_, [&](const Box &box) { return holds(box, pair); });
      });
      if (inside.empty()) continue;
      Box box = boxOf(inside);
      std::erase_if(others, [&](PointPair pair) { return !holds(box, pair); });
      if (!others.empty() && cuts++ < MaxCuts) {
        std::array<Pairs, 3> parts = cut(inside, others);
        if (std::ranges::none_of(parts,
                                 [&](const Pairs &part) { return part.size() == inside.size(); })) {
          for (Pairs &part : parts) pieces.emplace_back(std::move(part), others);
          continue;
        }
      }
      if (!others.empty() && !mayExceed) {
        box = boxOf({inside.front()});
        if (std::ranges::any_of(others, [&](PointPair pair) { return holds(box, pair); })) continue;
      }
      all = either(all, termOf(taken_.emplace_back(widened(std::move(box)))));
    }
    return all;
  }

private:
  int valueOf(PointPair pair, const Dimension &dimension) const {
    return (dimension.first < 0
                ? 0
                : first_.values[pair.first * first_.terms.size() + dimension.first]) -
           (dimension.second < 0
                ? 0
                : second_.values[pair.second * second_.terms.size() + dimension.second]);
  }

  Box boxOf(const Pairs &pairs) const {
    Box box(dimensions_.size());
    for (const PointPair pair : pairs)
      for (std::size_t index = 0; index < box.size(); ++index) {
        const int value = valueOf(pair, dimensions_[index]);
        box[index] = {std::min(box[index].low, value), std::max(box[index].high, value)};
      }
    return box;
  }

  bool holds(const Box &box, PointPair pair) const {
    for (std::size_t index = 0; index < box.size(); ++index)
      if (const int value = valueOf(pair, dimensions_[index]);
          value < box[index].low || value > box[index].high)
        return false;
    return true;
  }

  /// A bit for each bound that the pair lies beyond.
  std::uint64_t breaches(const Box &box, PointPair pair) const {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < box.size(); ++index) {
      const int value = valueOf(pair, dimensions_[index]);
      bits |= std::uint64_t((value < box[index].low ? 1 : 0) | (value > box[index].high ? 2 : 0))
              << (2 * index);
    }
    return bits;
  }

  std::array<Pairs, 3> split(const Pairs &pairs, const Dimension &dimension, int at) const {
    std::array<Pairs, 3> parts;
    for (const PointPair pair : pairs) {
      const int value = valueOf(pair, dimension);
      parts[value < at ? 0 : value == at ? 1 : 2].push_back(pair);
    }
    return parts;
  }

  /// At the value that leaves the fewest unwanted pairs in the boxes of the parts.
  std::array<Pairs, 3> cut(const Pairs &inside, const Pairs &others) const {
    const Pairs some = sampleOf(inside);
    const Pairs bad = sampleOf(others);
    std::tuple<std::ptrdiff_t, std::size_t, int> best{PTRDIFF_MAX, 0, 0};
    for (std::size_t index = 0; index < dimensions_.size(); ++index)
      for (const int at : std::set{0, valueOf(bad.front(), dimensions_[index]),
                                   valueOf(bad[bad.size() / 2], dimensions_[index])}) {
        std::ptrdiff_t left = 0;
        for (const Pairs &part : split(some, dimensions_[index], at)) {
          const Box box = boxOf(part);
          left +=
              part.size() == some.size()
                  ? std::ptrdiff_t(bad.size() + 1)
                  : std::ranges::count_if(bad, [&](PointPair pair) { return holds(box, pair); });
        }
        best = std::min(best, {left, index, at});
      }
    return dimensions_.empty() ? std::array<Pairs, 3>{inside}
                               : split(inside, dimensions_[std::get<1>(best)], std::get<2>(best));
  }

  /// Without the bounds that keep no unwanted pair out, so that it says the same of more rounds.
  Box widened(Box box) const {
    std::set<std::uint64_t> reasons;
    std::uint64_t last = 0;
    for (const PointPair pair : unwanted_)
      if (const std::uint64_t bits = breaches(box, pair);
          bits != 0 && bits != std::exchange(last, bits))
        reasons.insert(bits);
    std::uint64_t kept = ~std::uint64_t(0);
    for (std::size_t bit = 2 * box.size(); bit-- > 0;) {
      const std::uint64_t fewer = kept & ~(std::uint64_t(1) << bit);
      if (std::ranges::any_of(reasons, [&](std::uint64_t bits) { return (bits & fewer) == 0; }))
        continue;
      kept = fewer;
      (bit % 2 == 0 ? box[bit / 2].low : box[bit / 2].high) = bit % 2 == 0 ? INT_MIN : INT_MAX;
    }
    return box;
  }

  Term termOf(const Box &box) const {
    Term inside = terms_.constant(1);
    for (std::size_t index = 0; index < box.size(); ++index) {
      const auto [own, other, kind] = dimensions_[index];
      const Term value = (own < 0 ? terms_.constant(0) : first_.terms[own]) -
                         (other < 0 ? terms_.constant(0) : second_.terms[other]);
      if (box[index].low != INT_MIN)
        inside = both(inside, le(terms_.constant(box[index].low), value));
      if (box[index].high != INT_MAX)
        inside = both(inside, le(value, terms_.constant(box[index].high)));
    }
    return inside;
  }

  Terms &terms_;
  const Points &first_, &second_;
  const Pairs &unwanted_;
  std::vector<Dimension> dimensions_;
  std::vector<Box> taken_;
};

} // namespace

Term regionOf(Terms &terms, const Points &first, const Points &second,
              std::vector<PointPair> wanted, const std::vector<PointPair> &unwanted,
              bool mayExceed) {
  if (wanted.empty() || unwanted.empty()) return terms.constant(!wanted.empty());
  return Cover(terms, first, second, unwanted).of(std::move(wanted), mayExceed);
}

} // namespace hetcheck::order
