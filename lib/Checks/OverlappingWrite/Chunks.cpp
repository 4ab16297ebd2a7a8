// Two chunks of a distributed task declare writes to the same part of a buffer.
//
// The chunks are those that the runtime makes on a few nodes, so that a mapper which relies on
// their alignment is judged on chunks that can occur.
#include "Common/Tasks.h"
#include "EachCheck.h"

#include <algorithm>

namespace hetcheck {
namespace {

/// How many parts dimensions 0 and 1 are cut into.
using Split = std::array<unsigned, 2>;
constexpr std::array<Split, 3> LinearSplits{{{2, 1}, {3, 1}, {4, 1}}};
constexpr std::array<Split, 2> PlanarSplits{{{2, 2}, {3, 3}}};

/// The first parts take one unit more. A part is empty if there are more parts than units.
Box chunkOf(const DistributedTask &task, Split split, unsigned index) {
  Box chunk = wholeTask(task);
  const Split position{index / split[1], index % split[1]};
  for (std::size_t axis = 0; axis < std::min(split.size(), task.size.size()); ++axis) {
    if (split[axis] == 1) continue;
    Terms &terms = task.size[axis].terms();
    const Term units = floorDiv(task.size[axis], task.granularity[axis]);
    const Term parts = terms.constant(split[axis]);
    const auto edge = [&](Int part) {
      const Term before =
          floorDiv(units, parts) * part + minimum(terms.constant(part), floorMod(units, parts));
      return task.offset[axis] + before * task.granularity[axis];
    };
    chunk.low[axis] = edge(position[axis]);
    chunk.high[axis] =
        task.chunkRange[axis].isConstant()
            ? minimum(chunk.low[axis] + task.chunkRange[axis], edge(position[axis] + 1))
            : edge(position[axis] + 1);
  }
  return chunk;
}

Box intersection(Box box, const Box &other) {
  for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
    box.low[axis] = maximum(box.low[axis], other.low[axis]);
    box.high[axis] = minimum(box.high[axis], other.high[axis]);
  }
  return box;
}

std::string repairFor(const DistributedTask &task, const DeclaredRegion &region) {
  if (region.offset.empty())
    return task.launch ? "combine the work-items' results with a reduction"
                       : "keep each node's result in a host_object, through a side_effect, or run "
                         "the task once";
  if (region.mapper == "neighborhood")
    return "read the neighbourhood through a second accessor, and write through one_to_one";
  if (region.mapper == "all" || region.mapper == "fixed")
    return "write through a mapper that gives each chunk its own part, such as one_to_one, or use "
           "a reduction";
  return "make the region follow every dimension that is split, or forbid the split with "
         "constrain_split";
}

class TaskCheck {
public:
  TaskCheck(CheckContext &context, const HostRun &run, const HostEvent &event,
            const DistributedTask &task, std::set<std::pair<const Site *, std::uint32_t>> &asked)
      : context_(context), run_(run), event_(event), task_(task), asked_(asked) {}

  void run() {
    std::vector<const DeclaredRegion *> written;
    for (const DeclaredRegion &region : task_.regions) {
      if (!region.writes || region.isReduction) continue;
      if (isKnown(region))
        written.push_back(&region);
      else
        doubt("a range mapper that was not followed");
    }
    for (std::size_t first = 0; first < written.size(); ++first)
      for (std::size_t second = first; second < written.size(); ++second)
        if (written[first]->buffer == written[second]->buffer)
          compare(*written[first], *written[second]);
  }

private:
  void doubt(std::string reason) {
    if (const Launch *launch = launchOf(context_, task_))
      context_.ledger().doubt(*launch, std::move(reason));
  }

  void compare(const DeclaredRegion &first, const DeclaredRegion &second) {
    const bool isPlanar = task_.splitRank > 1 && task_.size.size() > 1;
    for (const Split split : isPlanar ? std::span<const Split>(PlanarSplits) : LinearSplits)
      for (unsigned a = 0; a < split[0] * split[1]; ++a)
        for (unsigned b = &first == &second ? a + 1 : 0; b < split[0] * split[1]; ++b)
          if (a != b && overlap(first, chunkOf(task_, split, a), second, chunkOf(task_, split, b)))
            return;
  }

  bool overlap(const DeclaredRegion &first, const Box &a, const DeclaredRegion &second,
               const Box &b) {
    Terms &terms = context_.terms();
    const Box shared =
        intersection(regionOf(context_, task_, first, a), regionOf(context_, task_, second, b));
    const Term fault =
        both(both(isOccupied(terms, a), isOccupied(terms, b)), isOccupied(terms, shared));
    if (fault.is(0) || !asked_.emplace(second.site, both(event_.guard, fault).id()).second)
      return false;
    Fault overlap = faultOfTask(run_, nullptr, event_.guard, fault);
    overlap.alsoAlive = {both(overlap.alive, both(isOccupied(terms, a), isOccupied(terms, b)))};
    const Ruling ruling = judge(context_, overlap);
    if (ruling.answer == Answer::Unknown) doubt("the solver could not compare its chunks");
    if (!ruling.isFound()) return false;

    const std::string name = "'" + context_.object(first.buffer).name + "'";
    Finding finding = findingOf("overlapping-write", second.site->place);
    finding.message = "chunks " + describe(a, ruling.witness) + " and " +
                      describe(b, ruling.witness) + " both write " +
                      (shared.low.empty() ? "the only element" : describe(shared, ruling.witness)) +
                      " of " + name;
    if (&first != &second)
      finding.notes.push_back({first.site->place, "the other write is declared here", true});
    else if (!first.mapper.empty())
      finding.message += " through the range mapper '" + first.mapper + "'";
    finding.notes.push_back({event_.site->place,
                             task_.launch ? "this kernel is split between nodes and devices"
                                          : "this host task is split between nodes",
                             &first == &second});
    finding.notes.push_back({second.site->place, repairFor(task_, second)});
    if (&first == &second && !second.consumes) prescribe(finding, remedy::OwnPart{second.site});
    context_.ledger().report(launchOf(context_, task_), std::move(finding), ruling);
    return ruling.isCertain();
  }

  CheckContext &context_;
  const HostRun &run_;
  const HostEvent &event_;
  const DistributedTask &task_;
  std::set<std::pair<const Site *, std::uint32_t>> &asked_;
};

} // namespace

void checkOverlappingChunks(CheckContext &context) {
  if (!context.isEnabled("overlapping-write")) return;
  std::set<std::pair<const Site *, std::uint32_t>> asked;
  for (const HostRun &run : context.program().runs)
    for (const HostEvent &event : run.events)
      if (const auto *task = std::get_if<DistributedTask>(&event.what); task && !task->size.empty())
        TaskCheck(context, run, event, *task, asked).run();
}

} // namespace hetcheck
