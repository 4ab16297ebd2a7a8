#include "Runner.h"

#include "CommentEdits.h"
#include "Timings.h"
#include "hetcheck/Frontend/Paths.h"

#include <llvm/Support/Threading.h>

namespace hetcheck {

unsigned jobsOf(const Settings &settings) {
  return settings.jobs > 0 ? settings.jobs : llvm::hardware_concurrency().compute_thread_count();
}

Runner::Runner(const Settings &settings, unsigned jobs, Planner &planner, LinkGraph &graph)
    : workers_(jobs, {settings.memoryLimit, settings.timeLimit}), cache_(settings.cacheFolder),
      project_{planner, graph, headers_} {}

void Runner::check(std::span<const Plan *const> plans, const Receiver &receiver) {
  std::vector<const Plan *> misses;
  std::vector<const Compilation *> commands;
  for (const Plan *plan : plans) {
    project_.graph.prepare(plan->command.file);
    if (std::optional<FileResult> result = recall(*plan)) {
      receiver(*plan, std::move(*result));
      continue;
    }
    misses.push_back(plan);
    commands.push_back(&plan->command);
  }
  if (misses.empty()) return;
  headers_.provide(
      commands, [&](std::size_t index, const std::shared_ptr<const CacheEntry> &header) {
        const Plan *plan = misses[index];
        start(*plan, header,
              [plan, &receiver](FileResult result) { receiver(*plan, std::move(result)); });
      });
  workers_.finish();
  cache_.prune();
}

std::optional<FileResult> Runner::recall(const Plan &plan) {
  std::vector<std::string> edited;
  const auto entry = cache_.find(resultKey(plan, program_), &edited);
  auto result =
      entry ? llvm::expectedToOptional(FileResult::deserialise(entry->payload())) : std::nullopt;
  if (!result ||
      !llvm::all_of(
          edited,
          [&](const std::string &path) { return followEdit(*result, canonicalPath(path)); }) ||
      !holds(plan, result->linkage))
    return std::nullopt;
  return result;
}

/// Whether the project would give a worker the same files again, read in the same way.
bool Runner::holds(const Plan &plan, const Linkage &linkage) {
  const auto isSame = [&](const auto &source) {
    const auto part =
        llvm::expectedToOptional(project_.planner.planPart(source.first, plan.variant));
    return (part ? resultKey(*part, "") : "") == source.second;
  };
  return llvm::all_of(linkage.answers,
                      [&](const auto &asked) {
                        return project_.graph.answer(plan, asked.first) == asked.second;
                      }) &&
         llvm::all_of(linkage.sources, isSame);
}

void Runner::start(const Plan &plan, const std::shared_ptr<const CacheEntry> &header,
                   std::function<void(FileResult)> receiver) {
  const auto work = [this, &plan, header] {
    Inputs inputs;
    const std::string solvedKey = Cache::keyOf({program_, plan.command.file, "solved"});
    if (const auto solved = cache_.find(solvedKey)) project_.solved.load(solved->payload());
    FileResult checked = checkFile(plan, header, project_, inputs);
    if (const std::string solved = project_.solved.save(); !solved.empty())
      cache_.store(solvedKey, CacheEntry::encode({}, solved));
    if (!cache_.folder().empty() && plan.command.editedFiles.empty())
      noteCodeOfHeaders(checked, inputs);
    std::string result = checked.serialise();
    if (!cache_.folder().empty() && (!plan.isAlone || plan.command.flags.isForNvrtc))
      cache_.store(resultKey(plan, program_), CacheEntry::encode(inputs, result));
    printTimings(plan.command.file);
    return result;
  };
  const auto receive = [this, &plan, header,
                        receiver = std::move(receiver)](llvm::Expected<std::string> output) {
    const std::string &file = plan.command.file;
    auto result = output ? FileResult::deserialise(*output) : output.takeError();
    if (result) return receiver(std::move(*result));
    const std::string reason = llvm::toString(result.takeError());
    const auto passOn = [reason, receiver](FileResult rest) {
      rest.failure = reason;
      receiver(std::move(rest));
    };
    if (plan.isAlone || !project_.graph.callsOtherFiles(file))
      return passOn(FileResult::of({file, FileStatus::Failed, reason}));
    // A program that is too much for a worker leaves its first source to be checked all the same.
    Plan &alone = retries_.emplace_back(plan);
    alone.isAlone = true;
    start(alone, header, [file, reason, passOn](FileResult own) {
      own.report.gaps.push_back({file, "read without the rest of its program: " + reason});
      passOn(std::move(own));
    });
  };
  // A header's users go first, so that its memory is freed before the next is built.
  workers_.add(work, receive, header ? Workers::Turn::Next : Workers::Turn::Last);
}

} // namespace hetcheck
