#include "hetcheck/Model/Program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace hetcheck {
namespace {

std::string show(Term term) { return term ? toString(term) : "?"; }

std::string show(std::span<const Term> terms) {
  std::vector<std::string> texts;
  for (const Term term : terms) texts.push_back(show(term));
  return fmt::format("({})", fmt::join(texts, ", "));
}

std::string when(Term guard) { return guard.is(1) ? "" : " if " + show(guard); }
unsigned lineOf(const Site *site) { return site ? site->place.line : 0; }

class Dump {
public:
  explicit Dump(const Program &program) : program_(program) {}

  std::string text() {
    for (const HostRun &run : program_.runs) {
      out_ += fmt::format("entry {}{}\n", run.entry, run.isComplete ? "" : " (cut short)");
      for (const HostEvent &event : run.events)
        out_ +=
            fmt::format("  line {}: {}{}\n", lineOf(event.site),
                        std::visit([&](const auto &what) { return describe(what); }, event.what),
                        when(event.guard));
    }
    for (std::size_t index = 0; index < program_.launches.size(); ++index) addLaunch(index);
    return out_;
  }

private:
  std::string name(ObjectId object) const {
    return fmt::format("{}#{}", program_.objects[object].name, object);
  }

  std::string pointer(Term address) const {
    const std::vector<Target> targets = address ? targetsOf(address) : std::vector<Target>();
    if (targets.size() != 1 || targets[0].object >= program_.objects.size()) return show(address);
    return fmt::format("{} + {}", name(targets[0].object), show(targets[0].offset));
  }

  std::string bytes(const ByteRange &range) const {
    std::string text = fmt::format("[{}; {} bytes", pointer(range.address), show(range.size));
    for (const ByteRange::Repeat &repeat : range.repeats)
      text += fmt::format(", {} times every {}", show(repeat.count), show(repeat.pitch));
    return text + "]";
  }

  std::string handles(std::span<const Term> terms, std::span<const Dependence> keys = {}) const {
    std::vector<std::string> texts;
    for (const Term term : terms) texts.push_back(pointer(term));
    for (const Dependence &key : keys)
      texts.push_back((key.writes ? "users of " : "writers of ") + pointer(key.key));
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  std::string describe(const HostUse &use) const {
    constexpr std::array Verbs{"read", "write", "free", "end of scope", "allocate"};
    return fmt::format("{} {}{}", Verbs[static_cast<std::size_t>(use.kind)], bytes(use.bytes),
                       use.isUndefined ? ", unset"
                       : use.isBlank   ? ", zeros"
                                       : "");
  }

  std::string describe(const Unfollowed &code) const {
    return code.mayWait ? "code not followed, which may wait" : "code not followed";
  }

  std::string describe(const Command &command) const {
    std::string text = fmt::format("{} on {}", command.name, pointer(command.queue));
    if (command.launch) text += fmt::format(", launch {}", *command.launch);
    if (command.source) text += " from " + bytes(*command.source);
    if (command.destination) text += " to " + bytes(*command.destination);
    if (!command.after.empty() || !command.dependences.empty())
      text += ", after " + handles(command.after, command.dependences);
    if (command.afterAll) text += ", after all";
    if (command.holdsBack) text += ", before all";
    if (command.event) text += ", named " + pointer(command.event);
    if (command.blocks && !command.blocks.is(0)) text += ", blocking" + when(command.blocks);
    if (!command.mayTouch.empty()) text += ", may touch " + handles(command.mayTouch);
    for (const TaskAccess &access : command.accesses)
      text += fmt::format("\n    line {}: {}{}", lineOf(access.site), describe(access.use),
                          access.guard ? when(access.guard) : "");
    return text;
  }

  std::string describe(const NewQueue &queue) const {
    std::string text = "new queue " + pointer(queue.queue);
    if (queue.inOrder && !queue.inOrder.is(0)) text += ", in order" + when(queue.inOrder);
    if (queue.hub && !queue.hub.is(0)) text += ", ordered with " + pointer(queue.hub);
    return text;
  }

  std::string describe(const Wait &wait) const {
    if (!wait.timed.empty())
      return fmt::format("{} reads the times of {}", wait.name, handles(wait.timed, {}));
    return fmt::format("{} {} for {}", wait.name, wait.isPromised ? "waits" : "may wait",
                       wait.kind == Wait::Kind::Device ? "all"
                                                       : handles(wait.handles, wait.dependences));
  }

  std::string describe(const Mirror &mirror) const {
    return fmt::format("{} mirrors {}", bytes(mirror.host), pointer(mirror.device));
  }

  std::string describe(const DistributedTask &task) const {
    std::string text =
        fmt::format("task over {} in steps of {}", show(task.size), show(task.granularity));
    for (const DeclaredRegion &region : task.regions)
      text += fmt::format("\n    {} {} at {} range {}", region.writes ? "writes" : "reads",
                          name(region.buffer), show(region.offset), show(region.range));
    return text;
  }

  void addLaunch(std::size_t index) {
    constexpr std::array Verbs{"read", "write", "update", "atomic read", "atomic", "compare-swap"};
    const Launch &launch = program_.launches[index];
    out_ += fmt::format("launch {} of {} at line {}: grid {} block {}{}\n  given {}\n", index,
                        program_.kernels[launch.kernel].name, lineOf(launch.site),
                        show(launch.gridSize), show(launch.blockSize), when(launch.hostGuard),
                        show(launch.facts));
    std::multimap<std::uint32_t, std::string> lines;
    const auto add = [&](const Step &step, const std::string &text) {
      lines.emplace(step.order,
                    fmt::format("  line {}: {}{}\n", lineOf(step.site), text, when(step.guard)));
    };
    for (const Access &access : launch.accesses)
      add(access,
          fmt::format("{} {} bytes of {} at {} after {} barriers",
                      Verbs[static_cast<std::size_t>(access.kind)], show(access.size),
                      name(access.object), show(access.offset), show(access.clocks[SharedClock])));
    for (const Barrier &barrier : launch.barriers) add(barrier, barrier.name);
    for (const Sync &sync : launch.syncs)
      add(sync, sync.name + (sync.object != 0 ? " on " + name(sync.object) : "") +
                    (sync.offset ? " at " + show(sync.offset) : "") +
                    (sync.amount ? " with " + show(sync.amount) : ""));
    for (const WarpOp &op : launch.warpOps) add(op, op.name + " with mask " + show(op.mask));
    for (const auto &[order, line] : lines) out_ += line;
    for (const Gap &gap : launch.gaps) out_ += fmt::format("  not understood: {}\n", gap.reason);
  }

  const Program &program_;
  std::string out_;
};

} // namespace

std::string toString(const Program &program) { return Dump(program).text(); }

} // namespace hetcheck
