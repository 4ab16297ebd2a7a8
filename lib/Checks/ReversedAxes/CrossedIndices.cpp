// Subscripts and flat indices that are built or split with the extent of the wrong axis.
#include "Crossings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace hetcheck::axes {
namespace {

using Kind = Operation::Kind;
/// More parts than this are tiles and vectors, not the axes of an array.
constexpr std::size_t MaxLevels = 5;
/// A divisor beyond this multiple of a row's length is more likely a plane than the other side.
constexpr Int MaxAspect = 8;
constexpr Int MaxLanes = 64;

/// Slowest first.
struct Subscripts {
  std::vector<Term> indices;
  std::vector<Int> extents;
};

/// Two positions: the index at `narrow` runs over the larger extent, which is at `wide`.
struct Crossing {
  std::size_t narrow, wide;
};

/// The least that the top of an index can be for it to run over an extent; stencils stop short.
Int nearEnd(Int extent) { return extent - (extent >= 8 ? 3 : 1); }

std::optional<Crossing> findCrossing(CheckContext &context, const Subscripts &subscripts,
                                     Term reached) {
  const auto &[indices, extents] = subscripts;
  const auto atLeast = [&](Term index, Int value) {
    return le(context.terms().constant(value), index);
  };
  for (std::size_t narrow = 0; narrow < indices.size(); ++narrow)
    for (std::size_t wide = 0; wide < indices.size(); ++wide) {
      if (extents[narrow] >= extents[wide] || extents[narrow] < 2) continue;
      const Int far = std::max(extents[narrow], nearEnd(extents[wide]));
      const Term spans =
          both(atLeast(indices[narrow], far), atLeast(indices[wide], nearEnd(extents[narrow])));
      if (spans.is(0) || spans.has(trait::Data | trait::Lost | trait::HostLost | trait::Real) ||
          boundsOf(indices[narrow], reached).high < far)
        continue;
      std::vector<Int> exchanged = extents;
      std::swap(exchanged[narrow], exchanged[wide]);
      const auto isInside = [&](std::size_t axis) {
        return boundsOf(indices[axis], reached).high < exchanged[axis] ||
               context.solver().refutes(both(reached, atLeast(indices[axis], exchanged[axis])));
      };
      if (isInside(narrow) && isInside(wide) &&
          context.solver().decide(both(reached, spans)) == Answer::Sat)
        return Crossing{narrow, wide};
    }
  return std::nullopt;
}

std::string describeShape(std::span<const Int> extents) {
  std::vector<std::string> parts;
  for (const Int extent : extents) parts.push_back(toString(extent));
  return fmt::format("{}", fmt::join(parts, " x "));
}

/// The sums that the kernel itself treats as positions along one axis, longest first.
std::vector<Term> coordinatesOf(SampledLaunch &sample) {
  std::vector<Term> found;
  const auto add = [&](Term index) {
    index = index - index.value();
    const std::vector<Summand> parts = summandsOf(index);
    const auto ids = [&](Traits kind) {
      return std::ranges::count_if(parts, [&](const Summand &part) {
        return part.monomial.op() == Op::Symbol && part.monomial.has(kind);
      });
    };
    if (parts.size() > 1 && ids(trait::Item) <= 1 && ids(trait::Group) <= 1 &&
        std::ranges::find(found, index) == found.end())
      found.push_back(index);
  };
  for (const SampledLaunch::Bound &bound : sample.bounds()) add(bound.index);
  for (const Operation &operation : sample.launch().operations)
    if (operation.kind == Kind::Divide && sample(operation.right).isConstant())
      add(floorDiv(sample(operation.left), sample(operation.right)));
  for (unsigned axis = 0; axis < 3; ++axis) add(sample.globalId(axis));
  std::ranges::sort(found, {},
                    [](Term sum) { return std::pair(-Int(sum.operands().size()), sum.id()); });
  return found;
}

/// An offset as the sum of stride * index, by stride. Empty if it is not of that form.
std::map<Int, Term> levelsOf(Term offset, std::span<const Term> coordinates) {
  std::map<Int, Term> levels;
  const auto add = [&](Int stride, Term index) {
    const auto [level, isNew] = levels.try_emplace(stride, index);
    if (!isNew) level->second = level->second + index;
  };
  for (const Term coordinate : coordinates) {
    const std::vector<Summand> parts = summandsOf(coordinate);
    const Int stride = coefficientOf(offset, parts[0].monomial) / parts[0].coefficient;
    if (stride <= 0 || !std::ranges::all_of(parts, [&](const Summand &part) {
          return coefficientOf(offset, part.monomial) == stride * part.coefficient;
        }))
      continue;
    add(stride, coordinate);
    offset = offset - coordinate * stride;
  }
  for (const Summand &part : summandsOf(offset)) add(part.coefficient, part.monomial);
  if (levels.size() < 2 || levels.size() > MaxLevels || levels.begin()->first < 0) levels.clear();
  return levels;
}

/// Reads the levels as the subscripts of an array of `size` bytes whose axes have these strides,
/// largest first. Nothing if they do not divide one another.
std::optional<Subscripts> asSubscripts(const std::map<Int, Term> &levels,
                                       std::span<const Int> strides, Int size) {
  Subscripts subscripts;
  for (const Int stride : strides) {
    if (size % stride != 0) return std::nullopt;
    subscripts.extents.push_back(std::exchange(size, stride) / stride);
    subscripts.indices.push_back(levels.begin()->second.terms().constant(0));
  }
  for (const auto &[stride, index] : levels) {
    const auto axis = std::ranges::find_if(strides, [&](Int own) { return stride % own == 0; });
    if (axis == strides.end()) return std::nullopt;
    Term &sum = subscripts.indices[axis - strides.begin()];
    sum = sum + index * (stride / *axis);
  }
  return subscripts;
}

/// Every way to take two or three of the levels, the first always among them, for axes.
std::vector<std::vector<Int>> choicesOfAxes(const std::map<Int, Term> &levels) {
  std::vector<std::vector<Int>> choices;
  const Int unit = levels.begin()->first;
  for (auto slow = std::next(levels.begin()); slow != levels.end(); ++slow) {
    choices.push_back({slow->first, unit});
    for (auto middle = std::next(levels.begin()); middle != slow; ++middle)
      choices.push_back({slow->first, middle->first, unit});
  }
  return choices;
}

/// With no allocation in sight, only rows that are stored over one another tell. Returns the size
/// that the array would have if the row length were the number of rows, or 0.
Int impliedSize(const Access &access, const std::map<Int, Term> &levels, Term reached) {
  if (!writes(access.kind) || isAtomic(access.kind) || levels.size() != 2 ||
      !access.offset.has(trait::Input | trait::HostLost))
    return 0;
  const auto &[unit, fast] = *levels.begin();
  const auto &[row, slow] = *levels.rbegin();
  const Int columns = boundsOf(fast, reached).high + 1;
  const bool isSquare = (boundsOf(slow, reached).high + 1) * unit == row;
  return isSquare && columns * unit > row && columns < (Int(1) << 16) ? columns * row : 0;
}

/// How many values an index takes from 0, if all that is known says so; else 0.
Int extentOf(SampledLaunch &sample, const Operation &operation) {
  const Interval range = boundsOf(sample(operation.left), sample.reached(operation));
  return range.low == 0 ? range.high + 1 : 0;
}

/// Whether the two parts index one array that is as large as the flat index.
bool indexTogether(SampledLaunch &sample, Term quotient, Term remainder, Int count) {
  const auto holds = [](Term offset, Term part) {
    return std::ranges::all_of(summandsOf(part), [&](const Summand &summand) {
      return contains(offset, summand.monomial);
    });
  };
  return std::ranges::any_of(sample.launch().accesses, [&](const Access &access) {
    const Term size = sample.context().object(access.object).size;
    const Term offset = sample(access.offset);
    return size && holds(offset, quotient) && holds(offset, remainder) &&
           sample(size).range().low >= count * access.size.range().low;
  });
}

} // namespace

std::optional<Finding> findCrossedSplit(SampledLaunch &sample) {
  std::vector<const Operation *> splits;
  std::set<std::tuple<Kind, std::uint32_t, Int>> made;
  for (const Operation &operation : sample.launch().operations) {
    if (operation.kind != Kind::Divide && operation.kind != Kind::Remainder) continue;
    const Int divisor = sample(operation.right).constant().value_or(0);
    if (divisor > 1 && made.emplace(operation.kind, operation.left.id(), divisor).second)
      splits.push_back(&operation);
  }
  for (const Operation *modulo : splits)
    for (const Operation *division : splits) {
      if (modulo->kind != Kind::Remainder || division->kind != Kind::Divide ||
          modulo->left != division->left)
        continue;
      const Term index = sample(modulo->left);
      const Term modulus = sample(modulo->right);
      const Term divisor = sample(division->right);
      const Int count = modulus.value() * divisor.value();
      // The split may come before the guard, so the accesses say how far the index runs.
      const auto runsOverAll = [&](const Access &access) {
        return access.order > division->order &&
               boundsOf(index, sample.reached(access)).high + 1 == count;
      };
      if (made.contains({Kind::Divide, modulo->left.id(), modulus.value()}) ||
          made.contains({Kind::Remainder, modulo->left.id(), divisor.value()}) ||
          (!made.contains({Kind::Divide, modulo->left.id(), count}) &&
           extentOf(sample, *division) != count &&
           std::ranges::none_of(sample.launch().accesses, runsOverAll)))
        continue;
      // Fields of a lane's number, of which the bits between are taken with a mask.
      if (divisor.value() % modulus.value() == 0 && count <= MaxLanes && !index.has(trait::Group))
        continue;
      // The first and last of three parts look the same, if the last extent equals the first.
      if (divisor.value() % modulus.value() == 0 && divisor.value() > MaxAspect * modulus.value() &&
          !indexTogether(sample, floorDiv(index, divisor), floorMod(index, modulus), count))
        continue;
      Finding finding = SampledLaunch::findingAt(
          division->site,
          fmt::format("an index over {0} x {1} elements is divided by {0}, but its remainder is "
                      "taken by {1}; both must use the length of a row",
                      toString(divisor.value()), toString(modulus.value())));
      finding.notes.push_back({modulo->site->place, "the remainder is taken here", true});
      prescribe(finding, remedy::MatchDivisors{division->site, modulo->site});
      sample.addLaunchNote(finding);
      return finding;
    }
  return std::nullopt;
}

std::optional<Finding> findCrossedSubscripts(SampledLaunch &sample) {
  for (const Indexing &indexing : sample.launch().indexings) {
    if (indexing.indices.size() < 2) continue;
    Subscripts subscripts;
    for (std::size_t axis = 0; axis < indexing.indices.size(); ++axis) {
      subscripts.indices.push_back(sample(indexing.indices[axis]));
      subscripts.extents.push_back(sample(indexing.extents[axis]).constant().value_or(0));
    }
    const std::optional<Crossing> crossing =
        findCrossing(sample.context(), subscripts, sample.reached(indexing));
    if (!crossing) continue;
    std::vector<Int> used = subscripts.extents;
    std::swap(used[crossing->narrow], used[crossing->wide]);
    Finding finding = SampledLaunch::findingAt(
        indexing.site,
        fmt::format("the subscripts run over {} elements, but {} has {}; dimensions {} and {} are "
                    "exchanged",
                    describeShape(used),
                    indexing.object != 0 ? sample.context().object(indexing.object).name : "it",
                    describeShape(subscripts.extents), std::min(crossing->narrow, crossing->wide),
                    std::max(crossing->narrow, crossing->wide)));
    if (indexing.accessor)
      finding.notes.push_back({indexing.accessor->place, "the accessor is made here"});
    prescribe(finding, remedy::ExchangeSizes{&sample.launch(), indexing.site});
    sample.addLaunchNote(finding);
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> findCrossedStrides(SampledLaunch &sample) {
  const std::vector<Term> coordinates = coordinatesOf(sample);
  std::set<std::array<std::uint32_t, 3>> seen;
  for (const Access &access : sample.launch().accesses) {
    const MemoryObject &object = sample.context().object(access.object);
    if (access.byLibrary || access.offset.has(trait::Data | trait::Lost)) continue;
    const Term offset = sample(access.offset);
    const bool isSized = object.size && object.space != Space::Unknown;
    const std::uint32_t kind = isSized ? object.size.id() : writes(access.kind) ? 0 : UINT32_MAX;
    if (!seen.insert({(offset - offset.value()).id(), access.guard.id(), kind}).second) continue;
    const std::map<Int, Term> levels = levelsOf(offset, coordinates);
    if (levels.empty()) continue;
    const Term reached = sample.reached(access);
    const Int size =
        isSized ? sample(object.size).constant().value_or(0) : impliedSize(access, levels, reached);
    for (const std::vector<Int> &strides : choicesOfAxes(levels)) {
      const std::optional<Subscripts> subscripts =
          size > 0 ? asSubscripts(levels, strides, size) : std::nullopt;
      const std::optional<Crossing> crossing =
          subscripts ? findCrossing(sample.context(), *subscripts, reached) : std::nullopt;
      if (!subscripts || !crossing) continue;
      std::vector<Int> used = subscripts->extents;
      std::swap(used[crossing->narrow], used[crossing->wide]);
      const std::size_t fast = std::max(crossing->narrow, crossing->wide);
      Finding finding = SampledLaunch::findingAt(
          access.site,
          fmt::format("the index into {} runs over {} elements, but is built for {}; it multiplies "
                      "by {} where {} belongs",
                      object.name, describeShape(used), describeShape(subscripts->extents),
                      toString(subscripts->extents[fast]), toString(used[fast])));
      remedy::ReplaceExtent replacement{access.site};
      for (const SampledLaunch::Bound &bound : sample.bounds()) {
        if (bound.limit == subscripts->extents[fast])
          replacement.wrongGuard = bound.operation->site;
        if (bound.limit == used[fast]) replacement.rightGuard = bound.operation->site;
      }
      prescribe(finding, replacement);
      sample.addLaunchNote(finding);
      return finding;
    }
  }
  return std::nullopt;
}

} // namespace hetcheck::axes
