#include "Mappers.h"

#include "Overrun.h"
#include "Wording.h"
#include "hetcheck/Analysis/Chunks.h"
#include "hetcheck/Geometry/Picture.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::axes {
namespace {

/// A subscript that leaves the region of its work-item's chunk.
struct Stray {
  const Indexing *indexing = nullptr;
  Box chunk;
  Ruling ruling;
};

Term isWithin(std::span<const Term> point, const Box &box) {
  Term result = point.front().terms().constant(1);
  for (std::size_t axis = 0; axis < point.size(); ++axis)
    result = both(result, both(le(box.low[axis], point[axis]), lt(point[axis], box.high[axis])));
  return result;
}

class MapperCheck {
public:
  MapperCheck(CheckContext &context, const HostRun &run, const DistributedTask &task,
              const Launch &launch, const DeclaredRegion &region)
      : context_(context), run_(run), task_(task), launch_(launch), region_(region),
        buffer_(context.object(region.buffer)) {
    for (std::size_t dimension = 0; dimension < task.size.size(); ++dimension) {
      const std::size_t axis = task.size.size() - 1 - dimension;
      item_.push_back(launch.groupId[axis] * launch.blockSize[axis] + launch.localId[axis] +
                      task.offset[dimension]);
    }
  }

  void checkCrossed() {
    if (region_.offset.size() < 2) return;
    // A hint may cut the second dimension too, so a mapper must not rely on its staying whole.
    const Stray stray = find(region_, 2);
    if (!stray.ruling.isCertain()) return;
    for (std::size_t first = 0; first < region_.offset.size(); ++first)
      for (std::size_t second = first + 1; second < region_.offset.size(); ++second)
        for (const bool withChunk : {true, false}) {
          const DeclaredRegion meant = exchanged(first, second, withChunk);
          if (!holdsAll(meant)) continue;
          Finding finding = describe("reversed-axes", stray, &meant);
          finding.message +=
              fmt::format("; the mapper has dimensions {} and {} exchanged", first, second);
          context_.explain(launch_);
          prescribe(finding, remedy::ExchangeSizes{&launch_});
          return context_.ledger().report(&launch_, std::move(finding));
        }
  }

  void checkSize() {
    Stray stray = find(region_, task_.splitRank);
    if (!stray.indexing && task_.splitRank < 2 && task_.size.size() > 1) {
      stray = find(region_, 2);
      stray.ruling.add(Doubt::SecondSplit);
    }
    if (!stray.indexing) return;
    context_.ledger().report(stray.ruling.isCertain() ? &launch_ : nullptr,
                             describe("out-of-bounds", stray, nullptr), stray.ruling);
  }

private:
  /// The task cut in two along each of its first dimensions, as for two or four devices.
  std::vector<Box> chunks(std::size_t splitRank) const {
    std::vector<Box> all{wholeTask(task_)};
    const Term two = context_.terms().constant(2);
    for (std::size_t axis = 0; axis < std::min(splitRank, task_.size.size()); ++axis) {
      const Term grain = task_.granularity[axis];
      const Term middle =
          task_.offset[axis] + floorDiv(floorDiv(task_.size[axis], grain) + 1, two) * grain;
      for (std::size_t index = all.size(); index-- > 0;) {
        Box upper = all[index];
        all[index].high[axis] = upper.low[axis] = middle;
        all.push_back(std::move(upper));
      }
    }
    return all;
  }

  bool isOwn(const Indexing &indexing) const {
    return indexing.accessor == region_.site && indexing.object == region_.buffer &&
           indexing.indices.size() == region_.offset.size();
  }

  /// What lies outside the buffer is another fault.
  Term strays(const Indexing &indexing, const DeclaredRegion &region, const Box &chunk) const {
    const Box whole{std::vector(indexing.extents.size(), context_.terms().constant(0)),
                    indexing.extents};
    return both(isWithin(indexing.indices, whole),
                negation(isWithin(indexing.indices, regionOf(context_, task_, region, chunk))));
  }

  Stray find(const DeclaredRegion &region, std::size_t splitRank) const {
    Stray best;
    for (const Box &chunk : chunks(splitRank))
      for (const Indexing &indexing : launch_.indexings) {
        if (!isOwn(indexing)) continue;
        const Term fault = strays(indexing, region, chunk);
        const Term guard = both(indexing.guard, isWithin(item_, chunk));
        if (fault.has(trait::Data | trait::Lost) ||
            context_.solver().refutes(both(both(fault, guard), launch_.facts)))
          continue;
        Ruling ruling =
            examine(context_, Overrun{fault, guard, launch_.hostGuard, &run_, &launch_});
        if (!ruling.isFound() || !isAccessed(launch_, indexing)) continue;
        best = {&indexing, chunk, std::move(ruling)};
        if (best.ruling.isCertain()) return best;
      }
    return best;
  }

  bool holdsAll(const DeclaredRegion &region) const { return !find(region, 2).indexing; }

  /// `withChunk` exchanges what the mapper does to two dimensions; without it, only its results.
  DeclaredRegion exchanged(std::size_t first, std::size_t second, bool withChunk) const {
    Substitution rename;
    if (withChunk && second < task_.size.size())
      for (const std::vector<Term> *symbols : {&task_.chunkOffset, &task_.chunkRange}) {
        rename.add((*symbols)[first], (*symbols)[second]);
        rename.add((*symbols)[second], (*symbols)[first]);
      }
    DeclaredRegion result = region_;
    for (const auto &[to, from] : {std::pair(first, second), std::pair(second, first)}) {
      const bool isWhole = region_.offset[from].is(0) && region_.range[from] == buffer_.shape[from];
      result.offset[to] = rename(region_.offset[from]);
      result.range[to] = isWhole ? buffer_.shape[to] : rename(region_.range[from]);
    }
    return result;
  }

  /// The last two dimensions of a box.
  static geometry::Box drawn(const Box &box, const Ruling &ruling) {
    const auto along = [&](std::size_t back) -> std::pair<std::int64_t, std::uint64_t> {
      if (back >= box.low.size()) return {0, 1};
      const std::size_t axis = box.low.size() - 1 - back;
      const Int low = ruling(box.low[axis]);
      return {static_cast<std::int64_t>(low),
              static_cast<std::uint64_t>(std::max<Int>(ruling(box.high[axis]) - low, 0))};
    };
    return {along(0).first, along(1).first, along(0).second, along(1).second};
  }

  std::string draw(const Stray &stray, const Box &written, const DeclaredRegion *meant) const {
    const Ruling &ruling = stray.ruling;
    Box element{stray.indexing->indices};
    Box needed = written;
    for (std::size_t axis = 0; axis < element.low.size(); ++axis) {
      element.high.push_back(element.low[axis] + 1);
      needed.low[axis] = minimum(needed.low[axis], element.low[axis]);
      needed.high[axis] = maximum(needed.high[axis], element.high[axis]);
    }
    if (meant) needed = regionOf(context_, task_, *meant, stray.chunk);
    geometry::Box used = drawn(element, ruling);
    used.mark = 'x';
    const geometry::Box whole = drawn(
        {std::vector(buffer_.shape.size(), context_.terms().constant(0)), buffer_.shape}, ruling);
    return geometry::drawPanels(
        fmt::format("{}: the chunk's region (#) and the element (x)", buffer_.name), whole.width,
        whole.height,
        {{"as written", {drawn(written, ruling), used}},
         {meant ? "as meant" : "needed", {drawn(needed, ruling)}}});
  }

  Finding describe(const char *check, const Stray &stray, const DeclaredRegion *meant) const {
    const Ruling &ruling = stray.ruling;
    const Box written = regionOf(context_, task_, region_, stray.chunk);
    std::string element = buffer_.name;
    for (const Term index : stray.indexing->indices) element += "[" + toString(ruling(index)) + "]";
    Finding finding =
        findingOf(check, stray.indexing->site->place,
                  fmt::format("the chunk {} uses {}, but its range mapper declares only {}",
                              hetcheck::describe(stray.chunk, ruling.witness), element,
                              hetcheck::describe(written, ruling.witness)));
    addCallChain(finding, stray.indexing->site);
    finding.notes.push_back({region_.site->place,
                             region_.mapper.empty()
                                 ? "the range mapper is given here"
                                 : fmt::format("the range mapper is '{}'", region_.mapper),
                             true});
    addLaunchNote(finding, context_.program(), launch_, ruling.witness);
    finding.picture = draw(stray, written, meant);
    return finding;
  }

  CheckContext &context_;
  const HostRun &run_;
  const DistributedTask &task_;
  const Launch &launch_;
  const DeclaredRegion &region_;
  const MemoryObject &buffer_;
  /// The work-item's id in the task.
  std::vector<Term> item_;
};

/// Chunks have new symbols in each task, so tasks are told apart by one chunk's region.
std::vector<std::uint32_t> signatureOf(CheckContext &context, const DistributedTask &task,
                                       const Launch &launch, const DeclaredRegion &region) {
  std::vector<std::uint32_t> signature{region.site->place.line, region.site->place.column,
                                       launch.facts.id(), task.splitRank};
  const Box box = regionOf(context, task, region, wholeTask(task));
  for (const std::vector<Term> *terms : {&box.low, &box.high, &task.size, &task.offset})
    for (const Term term : *terms) signature.push_back(term.id());
  for (const Indexing &indexing : launch.indexings)
    for (const Term index : indexing.indices) signature.push_back(index.id());
  return signature;
}

} // namespace

bool isAccessed(const Launch &launch, const Indexing &indexing) {
  return std::ranges::any_of(launch.accesses, [&](const Access &access) {
    return access.object == indexing.object && access.order > indexing.order &&
           access.site->place.line == indexing.site->place.line;
  });
}

void checkMappers(CheckContext &context, MapperFault fault) {
  std::map<std::vector<std::uint32_t>, const Launch *> seen;
  for (const HostRun &run : context.program().runs)
    for (const HostEvent &event : run.events) {
      const auto *task = std::get_if<DistributedTask>(&event.what);
      if (!task || !task->launch || task->size.empty()) continue;
      const Launch &launch = context.program().launches[*task->launch];
      for (const DeclaredRegion &region : task->regions) {
        if (region.offset.empty() || !isKnown(region) || context.isExplained(launch) ||
            context.object(region.buffer).shape.size() != region.offset.size())
          continue;
        const auto [first, isNew] =
            seen.try_emplace(signatureOf(context, *task, launch, region), &launch);
        if (context.isExplained(*first->second)) context.explain(launch);
        if (!isNew) continue;
        MapperCheck check(context, run, *task, launch, region);
        fault == MapperFault::Crossed ? check.checkCrossed() : check.checkSize();
      }
    }
}

} // namespace hetcheck::axes
