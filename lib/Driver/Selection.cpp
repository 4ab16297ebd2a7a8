#include "Selection.h"

#include "Changes.h"
#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>

namespace hetcheck {
namespace {

using llvm::Error;

/// A template of a header may have any name.
bool isHeader(const Plan &plan) {
  const FileKind kind = kindOfFile(plan.command.file);
  return kind == FileKind::Header || (kind == FileKind::Other && !plan.command.flags.language);
}

/// A header, or a source of device functions with no kernel, which is there to be included.
bool isPartOfOthers(const Plan &plan) {
  const std::string &file = plan.command.file;
  const Features features = plan.command.features;
  return isHeader(plan) || (isDeviceFile(file) && !features.has(Feature::GpuKernel) &&
                            !features.has(Feature::OpenClKernel));
}

class Selector {
public:
  Selector(const Settings &settings, Planner &planner) : settings_(settings), planner_(planner) {}

  llvm::Expected<Selection> run() {
    if (Error error = expandOperands()) return error;
    for (const std::string &file : files_)
      if (Error error = add(file)) return error;
    if (Error error = addIncluders()) return error;
    sortPlans();
    if (settings_.shards > 1) keepShard();
    for (const auto *plans : {&selection_.units, &selection_.included})
      for (const Plan &plan : *plans) llvm::append_range(selection_.unread, plan.unread);
    return std::move(selection_);
  }

private:
  Error expandOperands() {
    Flags flags;
    flags.add(settings_.compilerFlags, ".");
    std::vector<std::string> unreadable;
    for (const std::string &path :
         settings_.operands.empty() ? std::vector<std::string>{"."} : settings_.operands) {
      llvm::sys::fs::file_status status;
      if (const std::error_code error = llvm::sys::fs::status(path, status))
        return llvm::createStringError(fmt::format("{}: {}", path, error.message()));
      const std::string canonical = canonicalPath(path);
      const bool isFolder = llvm::sys::fs::is_directory(status);
      if (!isFolder && kindOfFile(canonical) == FileKind::Other && !flags.language &&
          planner_.namesMadeFrom(canonical).empty())
        return llvm::createStringError(
            fmt::format("{}: unknown kind of file; name its language, as in '-- -x cuda'", path));
      if (!settings_.changedSince.empty())
        if (Error error = changes_.addSince(settings_.changedSince,
                                            isFolder ? canonical : parentPath(canonical)))
          return error;
      if (!isFolder) named_.insert(canonical);
      for (const std::string &file :
           isFolder ? findSources(canonical, unreadable) : std::vector{canonical})
        files_.insert(file);
    }
    for (const std::string &folder : unreadable)
      if (llvm::expectedToOptional(planner_.reasonToIgnore(folder)).value_or("").empty())
        selection_.settled.push_back({folder, FileStatus::Failed, "the folder cannot be read"});
    return Error::success();
  }

  Error add(const std::string &file) {
    auto reason = planner_.reasonToIgnore(file);
    if (!reason) return reason.takeError();
    if (!reason->empty()) {
      if (settings_.changedSince.empty())
        selection_.settled.push_back({file, FileStatus::Skipped, *reason});
      return Error::success();
    }
    auto plan = planner_.plan(file);
    if (!plan) return plan.takeError();
    if (!settings_.changedSince.empty() && !changes_.canAffect(*plan)) return Error::success();
    if (named_.contains(file) && isPartOfOthers(*plan))
      namedHeaders_[planner_.rootOf(parentPath(file))].insert(file);
    if (plan->verdict) {
      selection_.settled.push_back(*plan->verdict);
      llvm::append_range(selection_.unread, plan->unread);
    } else {
      plans_.push_back(std::move(*plan));
    }
    return Error::success();
  }

  /// A header that is named stands for the sources that include it: a change to a constant in it
  /// can break any of them.
  Error addIncluders() {
    for (const auto &[root, headers] : namedHeaders_) {
      std::set<std::string> names = headers;
      for (const std::string &header : headers)
        for (std::string &name : planner_.namesMadeFrom(header)) names.insert(std::move(name));
      const auto forcedInto = [&](const std::string &file) { return planner_.forcedInto(file); };
      for (const std::string &file : findPossibleIncluders(names, root, forcedInto)) {
        auto reason = planner_.reasonToIgnore(file);
        if (!reason) return reason.takeError();
        if (!reason->empty() || !files_.insert(file).second) continue;
        auto plan = planner_.plan(file);
        if (!plan) return plan.takeError();
        const bool mayInclude = plan->command.features.has(Feature::ComputedInclude) ||
                                llvm::any_of(headers, [&](const std::string &header) {
                                  return plan->closure.headers.contains(header);
                                });
        if (!plan->verdict && mayInclude) plans_.push_back(std::move(*plan));
      }
    }
    return Error::success();
  }

  void sortPlans() {
    std::set<std::string> included;
    for (const Plan &plan : plans_)
      included.insert(plan.closure.headers.begin(), plan.closure.headers.end());
    for (Plan &plan : plans_) {
      const std::string &file = plan.command.file;
      // A host that includes a wrapped file may not show the evaluator what it does with the
      // string.
      const bool isPart = !plan.isWrapped &&
                          (isHeader(plan) || (included.contains(file) && !named_.contains(file)));
      (isPart ? selection_.included : selection_.units).push_back(std::move(plan));
    }
  }

  /// Deals the units out in turn. A header goes with the first file that includes it.
  void keepShard() {
    std::map<std::string, unsigned> shards;
    unsigned dealt = 0;
    const auto deal = [&](const Plan &plan) {
      const unsigned shard = dealt++ % settings_.shards;
      shards[plan.command.file] = shard;
      for (const std::string &header : plan.closure.headers) shards.try_emplace(header, shard);
    };
    llvm::for_each(selection_.units, deal);
    // An outer header has more headers below it than any of those has.
    std::ranges::sort(selection_.included, std::greater(), [](const Plan &plan) {
      return std::pair(plan.closure.headers.size(), std::string_view(plan.command.file));
    });
    for (const Plan &plan : selection_.included)
      if (!shards.contains(plan.command.file)) deal(plan);

    const auto isForeign = [&](const Plan &plan) {
      return shards.at(plan.command.file) != settings_.shard;
    };
    std::erase_if(selection_.units, isForeign);
    std::erase_if(selection_.included, isForeign);
    if (settings_.shard == 0) return;
    selection_.settled.clear();
    selection_.unread.clear();
  }

  const Settings &settings_;
  Planner &planner_;
  Changes changes_;
  std::set<std::string> files_;
  /// Those of `files_` that were named one by one.
  std::set<std::string> named_;
  /// By the root of their project.
  std::map<std::string, std::set<std::string>> namedHeaders_;
  std::vector<Plan> plans_;
  Selection selection_;
};

} // namespace

llvm::Expected<Selection> selectFiles(const Settings &settings, Planner &planner) {
  return Selector(settings, planner).run();
}

} // namespace hetcheck
