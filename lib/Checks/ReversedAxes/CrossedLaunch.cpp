// Launches whose sizes are crossed against the ids that the kernel reads, or against its guards.
#include "Common/Wording.h"
#include "Crossings.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::axes {
namespace {

/// Guards of stencils, such as `x + 1 < w`, are this far from the edge.
constexpr Int Halo = 2;

/// A guard on the position along one axis.
struct Guard {
  Int limit = 0;
  /// The positions that one group spans.
  Int span = 0;
  const Operation *operation = nullptr;
};

struct Axis {
  Int groups = 0;
  std::vector<Guard> guards;
  /// The work-items step along it, so any number of them covers it.
  bool isStrided = false;
};

Axis axisOf(SampledLaunch &sample, unsigned index) {
  const Launch &launch = sample.launch();
  const Term group = launch.groupId[index];
  const Term local = launch.localId[index];
  Axis axis{sample(launch.gridSize[index]).constant().value_or(0)};
  const Int block = sample(launch.blockSize[index]).constant().value_or(0);
  const Term lead = group.isConstant() ? local : group;
  if (lead.isConstant()) return axis;
  for (const SampledLaunch::Bound &bound : sample.bounds()) {
    if (!contains(bound.index, lead)) continue;
    const Int span = coefficientOf(bound.index, lead) * (lead == group ? 1 : block);
    const Int shift = bound.index.value();
    //   for (int row = 0; row < TILE && blockIdx.y * TILE + row < rows; ++row)
    const bool staysInTile =
        bound.index.has(trait::Counter) &&
        boundsOf(bound.index, sample.reached(*bound.operation)).high < axis.groups * span;
    axis.isStrided |= (bound.index.has(trait::Counter) && !staysInTile) ||
                      (shift > Halo && shift >= axis.groups * span);
    const auto isId = [&](const Summand &part) {
      return part.monomial == lead || (staysInTile && part.monomial.has(trait::Counter)) ||
             (lead == group && part.monomial.op() == Op::Symbol && part.monomial.has(trait::Item));
    };
    if (span > 0 && shift >= -Halo && shift <= Halo && bound.limit - shift > 1 &&
        std::ranges::all_of(summandsOf(bound.index), isId))
      axis.guards.push_back({bound.limit - shift, span, bound.operation});
  }
  return axis;
}

/// Whether that many groups are what a program would compute to cover `limit`.
bool fits(Int groups, Int limit, Int span) {
  return groups * span >= limit && (groups - 1) * span <= limit + 1;
}

bool isCovered(const Axis &axis) {
  return std::ranges::any_of(
      axis.guards, [&](const Guard &guard) { return fits(axis.groups, guard.limit, guard.span); });
}

bool fallsShort(const Axis &axis) {
  return !axis.isStrided && !axis.guards.empty() && axis.groups > 0 &&
         std::ranges::all_of(axis.guards, [&](const Guard &guard) {
           return axis.groups * guard.span < guard.limit;
         });
}

/// Whether exchanging the limits, the grid's terms or the divisors makes both axes fit.
bool fitsExchanged(const Axis &a, const Guard &onA, const Axis &b, const Guard &onB) {
  // Any small limits fit one group.
  if (a.groups == 1 && b.groups == 1) return onA.limit == onB.span && onB.limit == onA.span;
  if ((b.groups - 1) * onB.span < onB.limit && b.groups > 1) return false;
  return (fits(a.groups, onB.limit, onA.span) && fits(b.groups, onA.limit, onB.span)) ||
         (fits(b.groups, onA.limit, onA.span) && fits(a.groups, onB.limit, onB.span)) ||
         (fits(a.groups, onA.limit, onB.span) && fits(b.groups, onB.limit, onA.span));
}

/// Whether both sides of the grid are computed from the limit of `b`.
///   dim3 grid((columns + 31) / 32, (columns + 7) / 8);      // the kernel tests y < rows
bool repeatsExtent(Term side, const Axis &a, const Guard &onA, const Axis &b, const Guard &onB) {
  // `min(rows, columns)` may be meant.
  const bool knowsOwnLimit = std::ranges::any_of(symbolsOf(side), [&](Term input) {
    return contains(onA.operation->left, input) || contains(onA.operation->right, input);
  });
  return !knowsOwnLimit && fallsShort(a) && a.groups > 2 && b.groups > 2 &&
         fits(a.groups, onB.limit, onA.span) && fits(b.groups, onB.limit, onB.span);
}

/// Whether an array that an unguarded axis runs over has room for just that many groups.
bool fillsArray(SampledLaunch &sample, unsigned axis, Int groups) {
  const Launch &launch = sample.launch();
  return std::ranges::any_of(launch.accesses, [&](const Access &access) {
    const Term size = sample.context().object(access.object).size;
    const Int stride = coefficientOf(sample(access.offset), launch.groupId[axis]);
    return size && stride > 0 && sample(size).is(stride * groups);
  });
}

Finding describeShortfall(SampledLaunch &sample, unsigned a, const Axis &axis, const Guard &onA,
                          unsigned b, const Guard *onB, bool isExchange = true) {
  const Launch &launch = sample.launch();
  const std::string cause =
      isExchange ? fmt::format("the sizes for {} and {} are exchanged",
                               axisName(launch, std::min(a, b)), axisName(launch, std::max(a, b)))
                 : fmt::format("its size is computed from the extent of {}", axisName(launch, b));
  Finding finding = SampledLaunch::findingAt(
      launch.site, fmt::format("the launch covers {} of the {} positions that the kernel admits "
                               "along {}; {}",
                               toString(axis.groups * onA.span), toString(onA.limit),
                               axisName(launch, a), cause));
  const auto addGuard = [&](unsigned index, const Guard &guard) {
    finding.notes.push_back({guard.operation->site->place,
                             fmt::format("the kernel keeps {} below {}", axisName(launch, index),
                                         toString(guard.limit)),
                             index == a});
  };
  addGuard(a, onA);
  if (onB) addGuard(b, *onB);
  if (isExchange) prescribe(finding, remedy::ExchangeSizes{&launch});
  sample.addLaunchNote(finding);
  return finding;
}

bool dependsOn(const Launch &launch, Term id) {
  const auto holds = [&](Term term) { return term && contains(term, id); };
  return std::ranges::any_of(launch.accesses, [&](const Access &access) {
    return holds(access.offset) || holds(access.guard) || holds(access.value);
  });
}

} // namespace

std::optional<Finding> findCrossedGuards(SampledLaunch &sample) {
  const Launch &launch = sample.launch();
  if (!launch.site || launch.isRegion || sample.bounds().empty()) return std::nullopt;
  const std::array axes{axisOf(sample, 0), axisOf(sample, 1), axisOf(sample, 2)};
  for (unsigned a = 0; a < 3; ++a)
    for (unsigned b = 0; b < 3; ++b) {
      if (a == b || axes[a].isStrided || axes[a].groups < 1 || axes[b].groups < 1 ||
          (isCovered(axes[a]) && isCovered(axes[b])))
        continue;
      for (const Guard &onA : axes[a].guards) {
        if (axes[a].groups * onA.span >= onA.limit) continue;
        for (const Guard &onB : axes[b].guards)
          if (fitsExchanged(axes[a], onA, axes[b], onB))
            return describeShortfall(sample, a, axes[a], onA, b, &onB);
        for (const Guard &onB : axes[b].guards)
          if (repeatsExtent(launch.gridSize[a], axes[a], onA, axes[b], onB))
            return describeShortfall(sample, a, axes[a], onA, b, &onB, /*isExchange=*/false);
        if (axes[b].guards.empty() && fits(axes[b].groups, onA.limit, onA.span) &&
            axes[b].groups > axes[a].groups && fillsArray(sample, b, axes[a].groups))
          return describeShortfall(sample, a, axes[a], onA, b, nullptr);
      }
    }
  // An exchange of the wrong two terms leaves a launch that is too small and fits no pattern.
  if (std::ranges::any_of(axes, fallsShort))
    sample.context().ledger().leaveOpen(launch, "reversed-axes", launch.site);
  return std::nullopt;
}

std::optional<Finding> findIdleAxis(SampledLaunch &sample) {
  const Launch &launch = sample.launch();
  // Work-items that draw their work from a counter need no ids.
  const auto polls = [](const Access &access) {
    return access.offset.has(trait::Polled) || access.guard.has(trait::Polled);
  };
  const auto stores = [](const Access &access) {
    return writes(access.kind) && !isAtomic(access.kind) && !access.byLibrary;
  };
  if (!launch.site || launch.isRegion || !launch.gaps.empty() ||
      std::ranges::any_of(launch.accesses, polls) || std::ranges::none_of(launch.accesses, stores))
    return std::nullopt;
  for (const bool ofGroups : {true, false}) {
    const Axes &sizes = ofGroups ? launch.gridSize : launch.blockSize;
    const Axes &ids = ofGroups ? launch.groupId : launch.localId;
    const std::array<bool, 3> &isRead = ofGroups ? launch.readsGroupId : launch.readsLocalId;
    for (unsigned idle = 0; idle < 3; ++idle)
      for (unsigned read = 0; read < 3; ++read) {
        if (isRead[idle] || !isRead[read] || !sizes[read].is(1)) continue;
        const Int count = sample(sizes[idle]).constant().value_or(0);
        // The lanes of a warp can work together without asking for their ids.
        const bool mayBeLanes = !ofGroups && idle == 0 && !launch.warpOps.empty();
        if (count < 2 || mayBeLanes || dependsOn(launch, ids[idle])) continue;
        // Where one group already covers all that the guard admits, an exchange mends nothing.
        if (const auto axis = axisOf(sample, read);
            ofGroups && !axis.guards.empty() && isCovered(axis))
          continue;
        Finding finding = SampledLaunch::findingAt(
            launch.site,
            fmt::format("the launch has {} {}s along {}, which the kernel never asks for, and 1 "
                        "along {}, which it does; the two are exchanged",
                        toString(count),
                        ofGroups && launch.hasGroups ? groupWord(launch) : itemWord(launch),
                        axisName(launch, idle), axisName(launch, read)));
        const Access &store = *std::ranges::find_if(launch.accesses, stores);
        finding.notes.push_back({store.site->place, "they all do the same work here", true});
        if (launch.lastAxisFirst)
          finding.notes.push_back(
              {launch.site->place, "a range has x last: dim3(x, y, z) is range<3>(z, y, x)"});
        sample.addLaunchNote(finding);
        prescribe(finding, remedy::ExchangeSizes{&launch});
        return finding;
      }
  }
  return std::nullopt;
}

} // namespace hetcheck::axes
