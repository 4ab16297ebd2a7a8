#include "Selection.h"

#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>

namespace hetcheck {
namespace {

struct Inputs {
  std::set<std::string> files;
  /// Those of `files` that were named one by one.
  std::set<std::string> named;
  std::vector<std::string> unreadable;
};

llvm::Expected<Inputs> expandPaths(const Settings &settings) {
  Flags flags;
  flags.add(settings.compilerFlags, ".");
  Inputs inputs;
  for (const std::string &path :
       settings.operands.empty() ? std::vector<std::string>{"."} : settings.operands) {
    llvm::sys::fs::file_status status;
    if (const std::error_code error = llvm::sys::fs::status(path, status))
      return llvm::createStringError(fmt::format("{}: {}", path, error.message()));
    const std::string canonical = canonicalPath(path);
    if (llvm::sys::fs::is_directory(status)) {
      for (std::string &file : findSources(canonical, inputs.unreadable))
        inputs.files.insert(std::move(file));
      continue;
    }
    if (kindOfFile(canonical) == FileKind::Other && !flags.language)
      return llvm::createStringError(
          fmt::format("{}: unknown kind of file; name its language, as in '-- -x cuda'", path));
    inputs.files.insert(canonical);
    inputs.named.insert(canonical);
  }
  return inputs;
}

} // namespace

llvm::Expected<Selection> selectFiles(const Settings &settings, Planner &planner) {
  auto inputs = expandPaths(settings);
  if (!inputs) return inputs.takeError();

  Selection selection;
  for (const std::string &folder : inputs->unreadable)
    selection.settled.push_back({folder, FileStatus::Failed, "the folder cannot be read"});
  std::vector<Plan> plans;
  std::set<std::string> included;
  for (const std::string &file : inputs->files) {
    auto plan = planner.plan(file);
    if (!plan) return plan.takeError();
    if (plan->verdict) {
      selection.settled.push_back(*plan->verdict);
      continue;
    }
    included.insert(plan->closure.headers.begin(), plan->closure.headers.end());
    plans.push_back(std::move(*plan));
  }
  for (Plan &plan : plans) {
    const std::string &file = plan.command.file;
    const bool isPart = kindOfFile(file) == FileKind::Header ||
                        (included.contains(file) && !inputs->named.contains(file));
    (isPart ? selection.included : selection.units).push_back(std::move(plan));
  }
  return selection;
}

} // namespace hetcheck
