// Says in OpenStream's words why a task is not joined, and what to add.
#include "Trace.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

namespace hetcheck::openstream {
namespace {

constexpr std::string_view Order = "connect the two tasks by a stream: give the first an 'output' "
                                   "and this one the matching 'input'";
constexpr Advice ForChild{
    "add '#pragma omp taskwait' before this", Order, {}, Advice::Library::OpenMp};
constexpr Advice ForDeeperTask{
    "give each such task an 'output' token, and take all the tokens in the window of one task that "
    "a 'taskwait' before this joins",
    Order};
constexpr Advice ForSurplus{"widen the window, so that it takes every token that is produced",
                            Order};

std::string elements(std::int64_t count) {
  return std::to_string(count) + (count == 1 ? " token" : " tokens");
}

std::string balance(const Trace &trace, const View &input) {
  const Stream &stream = trace.streams[input.stream];
  return "this window takes " + elements(input.elements) + " of the " +
         std::to_string(stream.produced) + " produced on '" + stream.name + "'";
}

bool hasOutput(const Trace &trace, const Task &task) {
  return llvm::any_of(task.views,
                      [&](ViewId view) { return trace.views[view].kind == View::Kind::Output; });
}

/// The last input by which a child of the control program only collects: the likely join.
const View *finalWindow(const Trace &trace) {
  for (const View &view : llvm::reverse(trace.views))
    if (const Task &task = trace.tasks[view.task];
        view.kind == View::Kind::Input && task.parent == Control && !hasOutput(trace, task))
      return &view;
  return nullptr;
}

} // namespace

std::string at(const Place &place) {
  return " at " + llvm::sys::path::filename(place.path).str() + ":" + std::to_string(place.line);
}

void explain(const Trace &trace, TaskId id, Command &command) {
  const Task &task = trace.tasks[id];
  const auto note = [&](const Site *site, std::string message) {
    command.whyUnordered.push_back({site->place, std::move(message)});
  };
  command.advice = task.isSurplus           ? &ForSurplus
                   : task.parent == Control ? &ForChild
                                            : &ForDeeperTask;
  for (const ViewId view : task.views) {
    const View &output = trace.views[view];
    if (!task.isSurplus || output.kind != View::Kind::Output || output.consumer) continue;
    const Stream &stream = trace.streams[output.stream];
    if (stream.lastInput) {
      const View &input = trace.views[*stream.lastInput];
      note(input.site, balance(trace, input) + "; a task whose output is left over never starts");
    } else {
      note(task.site, "no task takes its output from '" + stream.name + "', so it never starts");
    }
    return;
  }
  if (task.parent == Control) return;
  note(trace.tasks[task.parent].site,
       "it is created inside this task, and 'taskwait' joins only direct children");
  if (!hasOutput(trace, task)) note(task.site, "it has no output, so no other task depends on it");
  if (const View *input = finalWindow(trace); input && input->task != id)
    note(input->site,
         balance(trace, *input) + "; none comes from that task, or from one that follows it");
}

} // namespace hetcheck::openstream
