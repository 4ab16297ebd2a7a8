// Finds values that were computed for some memory and never stored there.
#include "Trace.h"
#include "hetcheck/Symbolic/Valuation.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

namespace hetcheck::openstream {
namespace {

using Kind = HostUse::Kind;
constexpr Int MaxIterations = 1 << 14;

/// Runs through the values of `counters`; false if they are too many or the bytes are not known.
bool enumerate(const TaskAccess &access, std::span<const Term> counters, Valuation &values,
               Int budget, std::vector<TaskAccess> &found) {
  if (!counters.empty()) {
    const Int count = counters.front().range().high + 1;
    for (Int value = 0; value < count; ++value) {
      values.set(counters.front(), value);
      if (count > budget || !enumerate(access, counters.subspan(1), values, budget / count, found))
        return false;
    }
    return true;
  }
  if (values(access.guard) == 0) return true;
  const std::optional<Int> address = values(access.use.bytes.address);
  const std::optional<Int> size = values(access.use.bytes.size);
  if (!address || !size) return false;
  Terms &terms = access.guard.terms();
  found.push_back({nullptr,
                   terms.constant(1),
                   {Kind::Read, {terms.constant(*address), terms.constant(*size)}}});
  return true;
}

class Finder {
public:
  Finder(const Trace &trace, Machine &machine) : trace_(trace), machine_(machine) {}

  std::vector<Dropped> run() {
    for (const auto &[id, segment] : llvm::enumerate(trace_.segments)) {
      const Task &task = trace_.tasks[segment.task];
      if (segment.task == Control || task.segments.back() != id) continue;
      addCopies(task);
      follow(segment.task);
    }
    for (const auto &[view, flow] : flows_)
      if (flow.isChanged && isUnread(trace_.views[view]))
        origins_[flow.origin].end = endOf(trace_.views[view]);
    for (Origin &origin : origins_)
      if (origin.end && !origin.isUsed && !isWrittenSince(origin))
        dropped_.push_back({origin.end->segment, origin.end->site, origin.end->holder,
                            *bytesOf(*origin.task, origin.object, Kind::Read)});
    addBlanks();
    return std::move(dropped_);
  }

private:
  /// Memory that a task loaded into a stream.
  struct Origin {
    const Task *task = nullptr;
    ObjectId object = 0;
    /// Whether a task did more with the values than to hand them on.
    bool isUsed = false;
    std::optional<Dropped> end;
  };
  /// What an output carries.
  struct Flow {
    std::size_t origin = 0;
    bool isChanged = false;
  };

  template <typename Predicate> bool anyAccess(const Task &task, Predicate predicate) const {
    return llvm::any_of(task.segments, [&](SegmentId id) {
      return llvm::any_of(trace_.segments[id].accesses, predicate);
    });
  }

  bool touches(const Task &task, const View &view, Kind kind) const {
    return anyAccess(task, [&](const TaskAccess &access) {
      return objectOf(access) == objectAt(view.window.value()) &&
             (access.use.kind == kind || !access.use.bytes.size);
    });
  }

  bool isReused(const Task &task, const View &input) const {
    return llvm::any_of(task.views, [&](ViewId id) {
      return trace_.views[id].kind == View::Kind::Output && trace_.views[id].window == input.window;
    });
  }

  bool isWindow(const Task &task, ObjectId object) const {
    return llvm::any_of(
        task.views, [&](ViewId id) { return objectAt(trace_.views[id].window.value()) == object; });
  }

  std::optional<std::vector<ByteRange>> bytesOf(const Task &task, ObjectId object,
                                                Kind kind) const {
    std::vector<TaskAccess> found;
    const bool isUnknown = anyAccess(task, [&](const TaskAccess &access) {
      if (objectOf(access) != object || access.use.kind != kind) return false;
      std::vector<Term> counters = symbolsOf(access.use.bytes.address);
      std::erase_if(counters, [](Term symbol) { return !symbol.has(trait::Counter); });
      Valuation values;
      return !access.use.bytes.size || !enumerate(access, counters, values, MaxIterations, found);
    });
    if (isUnknown) return std::nullopt;
    std::vector<ByteRange> ranges;
    for (const TaskAccess &access : coalesce(found)) ranges.push_back(access.use.bytes);
    return ranges;
  }

  void addCopies(const Task &task) {
    for (const auto &[original, own] : task.deadCopies) {
      std::vector<ByteRange> ranges =
          bytesOf(task, own, Kind::Write).value_or(std::vector<ByteRange>());
      for (ByteRange &range : ranges)
        range.address = range.address - baseOf(own) + baseOf(original);
      if (!ranges.empty())
        dropped_.push_back({task.segments.back(), task.site, machine_.program().objects[own].name,
                            std::move(ranges), true});
    }
  }

  /// The one object of which a task reads exactly as many bytes as it puts out.
  ObjectId sourceOf(const Task &task, const View &output) const {
    std::set<ObjectId> objects;
    anyAccess(task, [&](const TaskAccess &access) {
      if (access.use.kind == Kind::Read && !isWindow(task, objectOf(access)))
        objects.insert(objectOf(access));
      return false;
    });
    std::erase_if(objects, [&](ObjectId object) {
      Int total = 0;
      for (const ByteRange &range :
           bytesOf(task, object, Kind::Read).value_or(std::vector<ByteRange>()))
        total += range.size.value();
      return total != output.bytes();
    });
    return objects.size() == 1 ? *objects.begin() : 0;
  }

  /// The flows that reach an input or a peek.
  std::vector<Flow> flowsInto(ViewId reader) const {
    std::vector<Flow> found;
    for (const ViewId producer :
         trace_.views[trace_.views[reader].consumer.value_or(reader)].producers)
      if (const auto flow = flows_.find(producer); flow != flows_.end())
        found.push_back(flow->second);
    return found;
  }

  void follow(TaskId id) {
    const Task &task = trace_.tasks[id];
    std::vector<ViewId> inputs;
    std::vector<ViewId> outputs;
    for (const ViewId view : task.views)
      if (trace_.views[view].kind != View::Kind::Output)
        inputs.push_back(view);
      else if (trace_.views[view].elements > 1 || !isUnread(trace_.views[view]))
        outputs.push_back(view);
    const View *output = outputs.size() == 1 ? &trace_.views[outputs.front()] : nullptr;
    const bool hasOtherEffects = anyAccess(task, [&](const TaskAccess &access) {
      return access.use.kind == Kind::Write && !isWindow(task, objectOf(access));
    });
    bool readsInput = false;
    for (const ViewId reader : inputs) {
      const View &input = trace_.views[reader];
      if (!isReused(task, input) && !touches(task, input, Kind::Read)) continue;
      readsInput = true;
      const std::vector<Flow> flows = flowsInto(reader);
      const bool handsOn = output && flows.size() == 1 && output->bytes() == input.bytes() &&
                           !hasOtherEffects && !flows_.contains(outputs.front());
      if (handsOn)
        flows_[outputs.front()] = {flows.front().origin,
                                   flows.front().isChanged || touches(task, *output, Kind::Write)};
      for (const Flow &flow : flows) origins_[flow.origin].isUsed |= !handsOn;
    }
    if (readsInput || !output || output->elements < 2) return;
    if (const ObjectId source = sourceOf(task, *output)) {
      flows_[outputs.front()] = {origins_.size(), output->isComputed};
      origins_.push_back({&task, source});
    }
  }

  /// Whether an output is consumed, and neither read nor handed on.
  bool isUnread(const View &output) const {
    if (!output.consumer) return false;
    const View &input = trace_.views[*output.consumer];
    if (!input.peeks.empty()) return false;
    const Task &task = trace_.tasks[input.task];
    return input.kind == View::Kind::Tick ||
           (!isReused(task, input) && !touches(task, input, Kind::Read));
  }

  Dropped endOf(const View &output) const {
    const View &input = trace_.views[*output.consumer];
    const Task &task = trace_.tasks[input.kind == View::Kind::Tick ? output.task : input.task];
    return {task.segments.back(), input.site, trace_.streams[output.stream].name};
  }

  /// The control program reads an array that holds nothing, and all that one directive drops would
  /// just fill it.
  void addBlanks() {
    std::set<ObjectId> blanks;
    for (const SegmentId id : trace_.tasks[Control].segments)
      for (const TaskAccess &access : trace_.segments[id].accesses)
        if (access.use.isBlank) blanks.insert(objectOf(access));
    if (blanks.empty()) return;
    std::map<Place, std::pair<Int, const View *>> totals;
    for (const View &view : trace_.views) {
      if (view.kind != View::Kind::Output || view.elements < 2 || !isUnread(view) ||
          !touches(trace_.tasks[view.task], view, Kind::Write))
        continue;
      auto &[bytes, first] = totals[trace_.views[*view.consumer].site->place];
      bytes += view.bytes();
      if (!first) first = &view;
    }
    for (const Segment &segment : trace_.segments)
      for (const TaskAccess &access : segment.accesses)
        if (segment.task != Control && access.use.kind == Kind::Write)
          blanks.erase(objectOf(access));
    for (const auto &[bytes, first] : llvm::make_second_range(totals))
      for (const ObjectId blank : blanks)
        if (const Term size = machine_.program().objects[blank].size; size.is(bytes))
          dropped_.emplace_back(endOf(*first)).host = {
              {machine_.terms().constant(baseOf(blank)), size}};
  }

  bool isWrittenSince(const Origin &origin) const {
    const std::vector<ByteRange> loaded = *bytesOf(*origin.task, origin.object, Kind::Read);
    const auto overlaps = [&](const ByteRange &range) {
      return llvm::any_of(loaded, [&](const ByteRange &other) {
        return range.address.value() < (other.address + other.size).value() &&
               other.address.value() < (range.address + range.size).value();
      });
    };
    return llvm::any_of(llvm::drop_begin(trace_.tasks), [&](const Task &task) {
      if (task.segments.empty() || task.segments.back() < origin.task->segments.back())
        return false;
      const auto written = bytesOf(task, origin.object, Kind::Write);
      return !written || llvm::any_of(*written, overlaps);
    });
  }

  const Trace &trace_;
  Machine &machine_;
  std::vector<Origin> origins_;
  /// By output.
  std::map<ViewId, Flow> flows_;
  std::vector<Dropped> dropped_;
};

} // namespace

std::vector<Dropped> findDropped(const Trace &trace, Machine &machine) {
  return Finder(trace, machine).run();
}

} // namespace hetcheck::openstream
