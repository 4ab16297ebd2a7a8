// Writes a trace into the model: the control program's segments as host events, and every other
// segment as a command that stands right after the last host event that it follows.
#include "Trace.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace hetcheck::openstream {
namespace {

using Kind = HostUse::Kind;

constexpr Advice DroppedInStream{
    {}, {}, "make the task that takes the last values from the stream store them here"};
constexpr Advice DroppedInCopy{
    {},
    {},
    "a task gets its own copy of each local variable: let it write through a pointer, or make the "
    "variable static"};

/// Leaves only the accesses to objects that several tasks use and one of them may change meanwhile.
void prune(Trace &trace, const std::vector<Dropped> &dropped) {
  struct Use {
    std::optional<TaskId> first;
    bool isShared = false, isChanged = false, isReadByControl = false;
  };
  llvm::DenseMap<ObjectId, Use> uses;
  // What the control program does before it creates a task precedes all tasks.
  if (dropped.empty()) trace.segments.front().accesses.clear();
  for (Segment &segment : trace.segments) {
    // Locks and atomic operations order tasks in ways that are not followed.
    if (segment.task != Control)
      std::erase_if(segment.accesses, [](const TaskAccess &access) { return access.use.isPolled; });
    for (const TaskAccess &access : segment.accesses) {
      Use &use = uses[objectOf(access)];
      if (!use.first) use.first = segment.task;
      use.isShared |= use.first != segment.task;
      use.isChanged |= access.use.kind != Kind::Read;
      use.isReadByControl |= segment.task == Control && access.use.kind == Kind::Read;
    }
  }
  for (const Dropped &values : dropped)
    for (const ByteRange &range : values.host) {
      Use &use = uses[objectAt(range.address.value())];
      use.isShared = use.isChanged = true;
    }
  for (Segment &segment : trace.segments)
    std::erase_if(segment.accesses, [&](const TaskAccess &access) {
      const Use &use = uses[objectOf(access)];
      // A task that never starts races with nothing, but its results are missed.
      if (trace.tasks[segment.task].isSurplus &&
          (access.use.kind != Kind::Write || !use.isReadByControl))
        return true;
      return objectOf(access) == 0 || !use.isShared || !use.isChanged;
    });
}

/// A call that may touch any part of an object would seem to race with every other such call.
void dropUnknownExtents(Trace &trace, Machine &machine) {
  const Site *first = nullptr;
  for (Segment &segment : trace.segments)
    std::erase_if(segment.accesses, [&](const TaskAccess &access) {
      const bool isUnknown = segment.task != Control && !access.use.bytes.size;
      if (isUnknown && !first) first = access.site;
      return isUnknown;
    });
  if (first)
    machine.noteHostGap("tasks hand shared memory to functions with no body, first" +
                        at(first->place));
}

class Writer {
public:
  Writer(Trace &trace, Machine &machine)
      : trace_(trace), machine_(machine), always_(machine.constant(1)),
        handles_(baseOf(newObject("tasks", Space::Stack, {}))) {}

  void addHost(Segment &segment) {
    if (segment.waitSite)
      events_.push_back({segment.waitSite,
                         always_,
                         {},
                         Wait{segment.waitName,
                              Wait::Kind::Events,
                              eventsBefore(segment),
                              {},
                              segment.waitIsPromised}});
    for (TaskAccess &access : segment.accesses) {
      // The blank reads that matter have a Mirror.
      access.use.isBlank = false;
      std::vector<Term> counters = symbolsOf(access.guard + access.use.bytes.address);
      std::erase_if(counters, [](Term symbol) { return !symbol.has(trait::Counter); });
      events_.push_back({access.site, access.guard, std::move(counters), std::move(access.use)});
    }
  }

  void addCommand(SegmentId id) {
    Segment &segment = trace_.segments[id];
    Command command{"the task"};
    command.event = eventOf(id);
    command.after = eventsBefore(segment);
    command.accesses = std::move(segment.accesses);
    if (!command.accesses.empty()) explain(trace_, segment.task, command);
    events_.push_back({trace_.tasks[segment.task].site, always_, {}, std::move(command)});
  }

  /// The values stand in a device object of their own, which nothing copies back.
  void addDropped(const Dropped &values) {
    for (const ByteRange &host : values.host) {
      const Term holder =
          machine_.terms().constant(baseOf(newObject(values.holder, Space::Device, host.size)));
      events_.push_back({values.site, always_, {}, Mirror{host, holder, true}});
      Command command{"the task"};
      command.after = {eventOf(values.segment)};
      command.accesses.push_back({values.site, {}, {Kind::Write, {holder, host.size}}});
      command.advice = values.isInCopy ? &DroppedInCopy : &DroppedInStream;
      command.whyUnordered.push_back(
          {values.site->place,
           values.isInCopy
               ? "it assigns only its own copy of '" + values.holder + "'"
               : "the new values are taken from '" + values.holder + "' here, and never read"});
      events_.push_back({values.site, always_, {}, std::move(command)});
    }
  }

  std::vector<HostEvent> take() { return std::move(events_); }

private:
  ObjectId newObject(std::string_view name, Space space, Term size) {
    const ObjectId id = objectAt(machine_.allocate(Space::Private, name, size, Fill::Zero).value());
    MemoryObject &object = machine_.object(id);
    object.space = space;
    object.watched = true;
    return id;
  }

  Term eventOf(SegmentId id) const { return machine_.terms().constant(handles_ + Int(id)); }

  std::vector<Term> eventsBefore(Segment &segment) const {
    llvm::sort(segment.after);
    segment.after.erase(llvm::unique(segment.after), segment.after.end());
    std::vector<Term> events;
    for (const SegmentId before : segment.after)
      if (trace_.segments[before].task != Control) events.push_back(eventOf(before));
    return events;
  }

  Trace &trace_;
  Machine &machine_;
  Term always_;
  Int handles_;
  std::vector<HostEvent> events_;
};

} // namespace

std::vector<HostEvent> lower(Trace trace, Machine &machine) {
  if (trace.tasks.size() == 1) return {};
  const std::vector<Dropped> dropped =
      machine.run().isComplete ? findDropped(trace, machine) : std::vector<Dropped>();
  prune(trace, dropped);
  dropUnknownExtents(trace, machine);

  // For each segment, the latest segment of the control program that it is or follows.
  std::vector<SegmentId> anchors;
  std::vector<std::vector<SegmentId>> anchored(trace.segments.size());
  for (const auto &[id, segment] : llvm::enumerate(trace.segments)) {
    SegmentId anchor = segment.task == Control ? id : 0;
    for (const SegmentId before : segment.after) anchor = std::max(anchor, anchors[before]);
    anchors.push_back(anchor);
    if (segment.task != Control) anchored[anchor].push_back(id);
  }

  Writer writer(trace, machine);
  for (const SegmentId host : trace.tasks[Control].segments) {
    writer.addHost(trace.segments[host]);
    for (const SegmentId id : anchored[host]) {
      writer.addCommand(id);
      for (const Dropped &values : dropped)
        if (values.segment == id) writer.addDropped(values);
    }
  }
  return writer.take();
}

} // namespace hetcheck::openstream
