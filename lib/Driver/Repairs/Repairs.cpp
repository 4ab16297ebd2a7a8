#include "Repairs.h"

#include "Output.h"
#include "Packing.h"
#include "Search.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/Groups.h"
#include "hetcheck/Report/Patch.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace hetcheck {
namespace {

/// A check that was not asked to repair spends some seconds on all the faults of a file.
constexpr SearchLimits InPassing{4, 320'000, "its trial takes long; --diff runs that"};
constexpr SearchLimits OnRequest{64, 20'000'000, "its trial is past the limit on sources and work"};

/// The parts of one fault, the reported one first.
using Fault = std::vector<const Finding *>;
/// Faults that one worker takes in turn.
using Task = std::vector<Fault>;
/// By a fault's position in its task.
using Fixes = std::map<std::size_t, Fix>;

/// The faults that one source has share a task, since their repairs may bear on each other.
std::vector<Task> tasksOf(const Outcome &outcome) {
  std::vector<Fault> faults;
  for (const Finding &finding : outcome.report.findings) {
    if (finding.confidence != Confidence::Certain) continue;
    const auto same =
        llvm::find_if(faults, [&](const Fault &fault) { return haveOneCause(*fault[0], finding); });
    (same == faults.end() ? faults.emplace_back() : *same).push_back(&finding);
  }
  std::erase_if(faults, [](const Fault &fault) {
    return llvm::all_of(fault, [](const Finding *part) { return part->repairs.empty(); });
  });
  llvm::IntEqClasses classes(faults.size());
  for (const auto &[plan, result] : outcome.results) {
    std::optional<unsigned> first;
    for (unsigned index = 0; index < faults.size(); ++index)
      if (result.hasRead(faults[index][0]->place.path))
        first = classes.join(first.value_or(index), index);
  }
  classes.compress();
  std::vector<Task> tasks(classes.getNumClasses());
  for (unsigned index = 0; index < faults.size(); ++index)
    tasks[classes[index]].push_back(std::move(faults[index]));
  return tasks;
}

/// Each task runs in a worker, which starts workers of its own. One that fails has no repairs.
std::vector<Fixes> runTasks(const std::vector<Task> &tasks, const Outcome &outcome,
                            const Settings &settings, Runner &runner,
                            const std::function<Fixes(Trials &, const Task &)> &search) {
  const unsigned jobs = jobsOf(settings);
  Workers workers(jobs, {settings.memoryLimit, settings.timeLimit});
  std::vector<Fixes> fixes(tasks.size());
  for (std::size_t index = 0; index < tasks.size(); ++index)
    workers.add(
        [&, index]() -> std::string {
          Project &project = runner.project();
          Runner own(settings, std::max<unsigned>(jobs / tasks.size(), 1), project.planner,
                     project.graph);
          own.project().headers.keepAll(project.headers);
          Trials trials(settings, outcome, own);
          return llvm::formatv("{0}", packing::encode(search(trials, tasks[index])));
        },
        [&, index](llvm::Expected<std::string> output) {
          const auto value =
              llvm::expectedToOptional(output ? llvm::json::parse(*output) : output.takeError());
          if (value) packing::decode(*value, fixes[index]);
        });
  workers.finish();
  return fixes;
}

Fixes searchEach(Trials &trials, const Task &task, const SearchLimits &limits) {
  Fixes fixes;
  std::map<std::string, SearchLimits> byFile;
  for (const auto &[index, fault] : llvm::enumerate(task)) {
    SearchLimits &own = byFile.try_emplace(fault[0]->place.path, limits).first->second;
    if (&limits == &OnRequest) own = limits;
    Draft draft;
    if (std::optional<Fix> fix = searchRepair(trials, fault, draft, own);
        fix && !fix->edits.empty())
      fixes[index] = std::move(*fix);
  }
  return fixes;
}

/// Only the first of the results has edits: those of all.
Fixes searchTogether(Trials &trials, const Task &task) {
  Fixes fixes;
  Draft draft;
  for (const auto &[index, fault] : llvm::enumerate(task)) {
    SearchLimits own = OnRequest;
    if (const auto fix = searchRepair(trials, fault, draft, own); fix && fix->isVerified())
      fixes[index] = {};
  }
  if (!fixes.empty()) fixes.begin()->second.edits = draft.edits();
  return fixes;
}

} // namespace

void addFixes(Outcome &outcome, const Settings &settings, Runner &runner) {
  const std::vector<Task> tasks = tasksOf(outcome);
  const SearchLimits &limits = settings.repairs == Repairs::Show ? InPassing : OnRequest;
  const std::vector<Fixes> fixes =
      runTasks(tasks, outcome, settings, runner,
               [&](Trials &trials, const Task &task) { return searchEach(trials, task, limits); });
  std::map<const Finding *, const Fix *> byFinding;
  for (const auto &[task, own] : llvm::zip(tasks, fixes))
    for (const auto &[index, fix] : own) byFinding[task[index][0]] = &fix;
  for (ReportedFinding &finding : outcome.report.findings)
    if (const auto found = byFinding.find(&finding); found != byFinding.end())
      finding.fix = *found->second;
}

Mending mend(const Outcome &outcome, const Settings &settings, Runner &runner) {
  Mending mending;
  for (const Fixes &fixes : runTasks(tasksOf(outcome), outcome, settings, runner, searchTogether))
    if (Draft own;
        !fixes.empty() && own.apply(fixes.begin()->second.edits) && mending.draft.merge(own))
      mending.count += fixes.size();
  return mending;
}

std::string patchOf(const Draft &draft) {
  std::string patch;
  for (const auto &[path, text] : draft.texts()) {
    const std::string start = llvm::expectedToOptional(encodeFor(path, "")).value_or("");
    patch +=
        formatPatch(draft.originalOf(path), draft.edits(), relativePath(path, canonicalPath(".")),
                    start.starts_with('\xEF') ? start.substr(0, 3) : "");
  }
  return patch;
}

llvm::Error save(const Draft &draft) {
  std::map<std::string, std::string> contents = draft.texts();
  for (auto &[path, text] : contents) {
    const auto fail = [&](const std::string &reason) {
      return llvm::createStringError(relativePath(path, canonicalPath(".")) + ": " + reason +
                                     "; no file was changed");
    };
    if (textOrNothing(path) != draft.originalOf(path).all())
      return fail("it has changed since it was checked");
    const auto permissions = llvm::sys::fs::getPermissions(path);
    if (!permissions || (*permissions & llvm::sys::fs::all_write) == 0)
      return fail("it is read-only");
    if (llvm::Error error = encodeFor(path, text).moveInto(text))
      return fail(llvm::toString(std::move(error)));
  }
  return replaceFiles(contents);
}

} // namespace hetcheck
