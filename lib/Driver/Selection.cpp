#include "Selection.h"

#include "Changes.h"
#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/ADT/EquivalenceClasses.h>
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
  Selector(const Settings &settings, Planner &planner, LinkGraph &graph)
      : settings_(settings), planner_(planner), graph_(graph) {}

  llvm::Expected<Selection> run() {
    if (Error error = expandOperands()) return error;
    for (const std::string &file : files_)
      if (Error error = add(file)) return error;
    if (Error error = addIncluders()) return error;
    sortPlans();
    if (Error error = addCallers()) return error;
    if (Error error = addVariants(selection_.units)) return error;
    if (Error error = addVariants(selection_.callers)) return error;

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
    if (named_.contains(file) && (isPartOfOthers(*plan) || graph_.mayBeIncluded(file)))
      namedHeaders_[planner_.rootOf(parentPath(file))].insert(file);
    if (Error error = admit(*plan)) return error;
    if (named_.contains(file) || !settings_.changedSince.empty()) selection_.edited.insert(file);
    selection_.files.insert(file);
    if (plan->verdict) {
      selection_.settled.push_back(*plan->verdict);
      llvm::append_range(selection_.unread, plan->unread);
    } else {
      plans_.push_back(std::move(*plan));
    }
    return Error::success();
  }

  /// Gives a source with nothing heterogeneous a parse if a program starts there that has.
  Error admit(Plan &plan) {
    const std::string file = plan.command.file;
    if (!plan.verdict || plan.verdict->status != FileStatus::Skipped || !graph_.startsProgram(file))
      return Error::success();
    return planner_.planPart(file).moveInto(plan);
  }

  /// A file is checked through every program that reaches it. So is an edit to a plain helper.
  Error addCallers() {
    std::set<std::string> planned;
    std::set<std::string> callees = selection_.edited;
    for (const Plan &plan : selection_.units)
      if (plan.isAlone)
        callees.erase(plan.command.file);
      else
        callees.insert(plan.command.file);
    for (const std::string &callee : callees) {
      if (kindOfFile(callee) == FileKind::Header) continue;
      LinkGraph::Paths files = callers_[callee] = graph_.callersOf(callee);
      std::erase_if(files,
                    [&](const std::string &file) { return selection_.files.contains(file); });
      if (files.empty()) continue;
      OutsideCallers &outside = selection_.outside[callee];
      for (const std::string &file : files) {
        auto plan = planner_.plan(file);
        if (!plan) return plan.takeError();
        if (Error error = admit(*plan)) return error;
        if (plan->verdict) continue;
        outside.hasMore = outside.files.size() == OutsideCallers::Limit;
        if (outside.hasMore) break;
        outside.files.push_back(file);
        if (planned.insert(file).second) selection_.callers.push_back(std::move(*plan));
      }
      const auto main =
          llvm::find_if(outside.files, [&](auto &file) { return graph_.hasMain(file); });
      if (main != outside.files.end() && main != outside.files.begin())
        std::rotate(outside.files.begin() + 1, main, main + 1);
    }
    return Error::success();
  }

  /// A `main` that can be built with any of several folders is one program with each. If the
  /// selection has some of those folders, the others are left out. One that only macros take there
  /// is also a program without them.
  Error addVariants(std::vector<Plan> &plans) {
    for (Plan &plan : std::exchange(plans, {})) {
      std::vector<Variant> variants = graph_.variantsOf(plan.command.file);
      const auto isSelected = [&](const Variant &variant) {
        const auto inside = selection_.files.lower_bound(joinPath(variant.folder, ""));
        return inside != selection_.files.end() && isWithin(*inside, variant.folder);
      };
      if (!selection_.edited.contains(plan.command.file) && llvm::any_of(variants, isSelected))
        std::erase_if(variants, std::not_fn(isSelected));
      for (const Variant &variant : variants)
        if (Error error =
                planner_.planPart(plan.command.file, variant).moveInto(plans.emplace_back()))
          return error;
      if (llvm::none_of(variants, [](const Variant &variant) { return variant.macro.empty(); }))
        plans.push_back(std::move(plan));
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
        if (!mayInclude) continue;
        if (Error error = admit(*plan)) return error;
        selection_.edited.insert(file);
        selection_.files.insert(file);
        if (!plan->verdict) plans_.push_back(std::move(*plan));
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
      const bool isProgram = named_.contains(file) && graph_.hasMain(file);
      // A host that includes a wrapped file may not show the evaluator what it does with the
      // string.
      const bool isPart =
          !plan.isWrapped && (isHeader(plan) || (included.contains(file) && !isProgram));
      (isPart ? selection_.included : selection_.units).push_back(std::move(plan));
    }
  }

  /// Deals the programs out in turn: a unit goes with its callers, whose verdicts replace its own.
  /// A header goes with the first file that includes it.
  void keepShard() {
    std::map<std::string, unsigned> shards;
    llvm::EquivalenceClasses<llvm::StringRef> programs;
    for (const auto &[callee, callers] : callers_)
      if (selection_.outside.contains(callee) ||
          llvm::any_of(selection_.units,
                       [&](const Plan &plan) { return plan.command.file == callee; }))
        for (const std::string &caller : callers) programs.unionSets(callee, caller);
    std::map<std::string, unsigned> dealtPrograms;
    unsigned dealt = 0;
    const auto deal = [&](const Plan &plan) {
      const auto [program, isNew] = dealtPrograms.try_emplace(
          programs.getOrInsertLeaderValue(*files_.insert(plan.command.file).first).str());
      if (isNew) program->second = dealt++ % settings_.shards;
      const unsigned shard = shards[plan.command.file] = program->second;
      for (const std::string &header : plan.closure.headers) shards.try_emplace(header, shard);
    };
    llvm::for_each(selection_.units, deal);
    llvm::for_each(selection_.callers, deal);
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
    std::erase_if(selection_.callers, isForeign);
    std::erase_if(selection_.outside, [&](const auto &each) {
      return each.second.files.empty() || shards[each.second.files.front()] != settings_.shard;
    });
    if (settings_.shard == 0) return;
    selection_.settled.clear();

    selection_.unread.clear();
  }

  const Settings &settings_;
  Planner &planner_;
  LinkGraph &graph_;
  Changes changes_;
  std::set<std::string> files_;
  /// Those of `files_` that were named one by one.
  std::set<std::string> named_;

  std::map<std::string, LinkGraph::Paths> callers_;
  /// By the root of their project.
  std::map<std::string, std::set<std::string>> namedHeaders_;
  std::vector<Plan> plans_;
  Selection selection_;
};

} // namespace

llvm::Expected<Selection> selectFiles(const Settings &settings, Planner &planner,
                                      LinkGraph &graph) {
  return Selector(settings, planner, graph).run();
}

} // namespace hetcheck
