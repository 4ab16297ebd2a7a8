// A distributed task needs part of a buffer that has no host data and that no earlier task wrote.
//
// As in the runtime, an element counts as written once a task has declared a write to it.
#include "Common/Tasks.h"
#include "EachCheck.h"

#include <algorithm>

namespace hetcheck {
namespace {

constexpr Int MaxIndex = (Int(1) << 40) - 1;
/// After this many distinct writes a buffer is taken to be filled.
constexpr std::size_t MaxWrites = 32;

struct Write {
  const Site *site;
  Term guard;
  Box box;
};

/// What has been written to a buffer so far.
struct History {
  std::vector<Write> writes;
  /// Filled, or changed in a way that was not followed, or reported already.
  bool isSettled = false;
};

Term isInside(Terms &terms, const std::vector<Term> &element, const Box &box) {
  Term result = terms.constant(1);
  for (std::size_t axis = 0; axis < std::min(element.size(), box.low.size()); ++axis)
    result =
        both(result, both(le(box.low[axis], element[axis]), lt(element[axis], box.high[axis])));
  return result;
}

bool isPerNode(const DistributedTask &task) {
  return !task.chunkRange.empty() && task.chunkRange[0].isConstant();
}

class RunCheck {
public:
  RunCheck(CheckContext &context, const HostRun &run) : context_(context), run_(run) {}

  void run() {
    for (const HostEvent &event : run_.events) {
      if (const auto *unfollowed = std::get_if<Unfollowed>(&event.what)) {
        if (unfollowed->reachesAll) return;
        for (const Term address : unfollowed->reachable)
          for (const Target &target : targetsOf(address)) buffers_[target.object].isSettled = true;
      }
      const auto *task = std::get_if<DistributedTask>(&event.what);
      if (!task) continue;
      // In a summarised loop, a later task of an earlier iteration may have written it.
      for (const DeclaredRegion &region : task->regions)
        if (region.consumes && event.counters.empty() && isOpen(region)) read(event, *task, region);
      for (const DeclaredRegion &region : task->regions) {
        if (!region.writes) continue;
        // A buffer that came back from code that was not followed may be any made so far.
        if (context_.object(region.buffer).space == Space::Unknown)
          firstTrusted_ = region.buffer == 0 ? MaxObjects : std::max(firstTrusted_, region.buffer);
        write(event, *task, region);
      }
    }
  }

private:
  bool isOpen(const DeclaredRegion &region) {
    return isKnown(region) && region.buffer >= firstTrusted_ &&
           !context_.object(region.buffer).initialised && !buffers_[region.buffer].isSettled;
  }

  void write(const HostEvent &event, const DistributedTask &task, const DeclaredRegion &region) {
    History &history = buffers_[region.buffer];
    if (!isOpen(region) || !event.counters.empty() || isPerNode(task) ||
        history.writes.size() == MaxWrites) {
      history.isSettled = true;
      return;
    }
    Box box = regionOf(context_, task, region, wholeTask(task));
    const bool fills = std::ranges::all_of(box.low, [](Term low) { return low.is(0); }) &&
                       box.high == context_.object(region.buffer).shape;
    history.isSettled = fills && event.guard.is(1);
    history.writes.push_back({region.site, event.guard, std::move(box)});
  }

  /// The condition that a work-item of the task's kernel loads the element.
  Term isLoaded(const Launch &launch, ObjectId buffer, const std::vector<Term> &element) {
    const MemoryObject &object = context_.object(buffer);
    Term position = context_.terms().constant(0);
    for (std::size_t axis = 0; axis < element.size(); ++axis)
      position = position * object.shape[axis] + element[axis];
    const Term first = position * object.elementSize;
    Term result = context_.terms().constant(0);
    for (const Access &access : launch.accesses)
      if (access.object == buffer && access.kind != AccessKind::Write)
        result =
            either(result, both(access.guard, both(le(first, access.offset),
                                                   lt(access.offset, first + object.elementSize))));
    return both(launch.facts, result);
  }

  void read(const HostEvent &event, const DistributedTask &task, const DeclaredRegion &region) {
    Terms &terms = context_.terms();
    History &history = buffers_[region.buffer];
    std::vector<Term> element(region.offset.size());
    for (Term &index : element) index = terms.symbol("element", {0, MaxIndex}, trait::Counter);
    Term fault = isInside(terms, element, regionOf(context_, task, region, wholeTask(task)));
    // A write on a path that can lead here counts: the program may rely on its being taken.
    const Write *last = nullptr;
    for (const Write &earlier : history.writes) {
      if (context_.solver().refutes(both(earlier.guard, event.guard))) continue;
      fault = both(fault, negation(isInside(terms, element, earlier.box)));
      last = &earlier;
    }
    if (fault.is(0)) return;
    Ruling ruling = judge(context_, faultOfTask(run_, nullptr, event.guard, fault));
    if (!ruling.isFound()) return;

    // Declaring a region is harmless as long as nothing is loaded from it.
    bool isUsed = region.loads || (!last && !region.writes && !task.launch);
    if (isUsed && task.launch) {
      const Launch &launch = context_.program().launches[*task.launch];
      const Term loaded = isLoaded(launch, region.buffer, element);
      // If nothing was written, it does not matter which element is loaded.
      Ruling used =
          last ? judge(context_, faultOfTask(run_, &launch, event.guard, both(fault, loaded)))
               : ruling;
      if (used.answer == Answer::Unsat) return;
      isUsed = used.isFound();
      if (isUsed) ruling = std::move(used);
    }
    history.isSettled = isUsed && ruling.isCertain();
    report(task, region, element, std::move(ruling), isUsed, last);
  }

  void report(const DistributedTask &task, const DeclaredRegion &region,
              const std::vector<Term> &element, Ruling ruling, bool isUsed, const Write *last) {
    const MemoryObject &buffer = context_.object(region.buffer);
    std::string what = "'" + buffer.name + "'";
    if (last) {
      what = buffer.name;
      for (const Term index : element) what += "[" + toString(ruling(index)) + "]";
    }
    Finding finding = findingOf("uninitialized-read", region.site->place);
    finding.message = "this task " + std::string(isUsed ? "reads " : "asks for the contents of ") +
                      what + ", which no earlier task wrote";
    if (buffer.site)
      finding.notes.push_back(
          {buffer.site->place, "the buffer is made here, with no host data", true});
    if (last)
      finding.notes.push_back(
          {last->site->place, "this writes only " + describe(last->box, ruling.witness)});
    finding.notes.push_back(
        {region.site->place, region.isReduction ? "pass initialize_to_identity to the reduction"
                             : region.writes && !isUsed
                                 ? "pass no_init if the old contents are not needed"
                                 : "fill it in an earlier task, or give the buffer host data"});
    // A needless declaration does not put the kernel itself in doubt.
    if (!isUsed) ruling.add(Doubt::Unused);
    context_.ledger().report(isUsed ? launchOf(context_, task) : nullptr, std::move(finding),
                             ruling);
  }

  CheckContext &context_;
  const HostRun &run_;
  std::map<ObjectId, History> buffers_;
  ObjectId firstTrusted_ = 0;
};

} // namespace

void checkUnwrittenRegions(CheckContext &context) {
  if (!context.isEnabled("uninitialized-read")) return;
  for (const HostRun &run : context.program().runs) RunCheck(context, run).run();
}

} // namespace hetcheck
