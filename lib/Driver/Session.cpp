#include "Session.h"

#include "Linking/CallerRounds.h"
#include "Linking/Replacement.h"

#include <fmt/format.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <chrono>

namespace hetcheck {
namespace {

/// One line on a terminal, shown once the run has lasted long enough to need it.
class Progress {
public:
  Progress() = default;
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() {
    if (isShown_) llvm::errs() << "\r\x1b[K";
  }

  void expect(std::size_t files) { total_ += files; }
  void advance() {
    ++done_;
    if (!isTerminal_ || std::chrono::steady_clock::now() - start_ < std::chrono::seconds(1)) return;
    llvm::errs() << fmt::format("\r\x1b[Kchecked {} of {} files", done_, total_);
    isShown_ = true;
  }

private:
  bool isTerminal_ = llvm::sys::Process::StandardErrHasColors();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  bool isShown_ = false;
};

class Session {
public:
  explicit Session(Runner &runner) : runner_(runner) {}

  Outcome run(const Selection &selection) {
    report_.files = selection.settled;

    std::vector<const Plan *> batch;
    std::vector<const Plan *> pending;
    batch.reserve(selection.units.size());
    pending.reserve(selection.included.size());
    for (const Plan &plan : selection.units) batch.push_back(&plan);
    for (const Plan &plan : selection.callers) outside_.insert(plan.command.file);
    CallerRounds callers(selection);
    for (const Plan &plan : selection.included) pending.push_back(&plan);
    llvm::append_range(batch, callers.next(results_));
    do {
      check(batch);
      batch = takeUncovered(pending);
    } while (!batch.empty());
    while (!(batch = callers.next(results_)).empty()) check(batch);
    llvm::append_range(report_.gaps, callers.gaps());
    // Workers finish in any order.
    std::ranges::sort(results_, {}, [](const FileResult &result) {
      return std::tie(result.report.files.front().path, result.linkage.files);
    });
    replaceFreeVerdicts(results_, runner_.project().graph);
    for (FileResult &result : results_) addReport(std::move(result), selection);
    addUnread(selection.unread);
    report_.normalise();
    outcome_.report = std::move(report_);
    return std::move(outcome_);
  }

private:
  /// A caller outside the selection counts only if it has led into it, and a kernel of another file
  /// only if the user may have edited its launch.
  void addReport(FileResult result, const Selection &selection) {
    Report &report = result.report;
    const std::string file = report.files.front().path;
    const auto isSelected = [&](const std::string &path) {
      return selection.files.contains(path) || covered_.contains(path);
    };
    if (outside_.contains(file)) {
      if (!result.failure.empty())
        report_.gaps.push_back({file, "its calls into the files that were asked for were not "
                                      "followed: " +
                                          result.failure});
      if (llvm::none_of(llvm::make_first_range(result.linkage.sources), isSelected)) return;
      report.files.clear();
      report.gaps.clear();
    }
    if (outside_.contains(file) || !selection.edited.contains(file))
      std::erase_if(report.kernels, [&](const KernelVerdict &kernel) {
        const std::string &path = kernel.place.path;
        return !isSelected(path) &&
               (outside_.contains(file) || result.linkage.files.contains(path));
      });
    report_.append(std::move(report));
  }

  /// The variant of a metadirective that Clang chose has a verdict of its own.
  void addUnread(const std::vector<KernelVerdict> &unread) {
    std::set<Place> analysed;
    for (const KernelVerdict &kernel : report_.kernels) analysed.insert(kernel.place);
    for (const KernelVerdict &kernel : unread)
      if (analysed.insert(kernel.place).second) report_.kernels.push_back(kernel);
  }

  void check(const std::vector<const Plan *> &batch) {
    progress_.expect(batch.size());
    runner_.check(batch, [&](const Plan &plan, FileResult result) {
      outcome_.results.emplace_back(&plan, result);
      record(std::move(result));
    });
  }

  void record(FileResult result) {
    const FileVerdict &verdict = result.report.files.front();
    for (const std::string &path : result.covered) {
      if (outside_.contains(verdict.path)) break;
      FileStatus &best = covered_.try_emplace(path, verdict.status).first->second;
      best = std::min(best, verdict.status);
    }
    results_.push_back(std::move(result));
    progress_.advance();
  }

  /// Settles the files that a parse went through, and takes the outermost of the others.
  std::vector<const Plan *> takeUncovered(std::vector<const Plan *> &pending) {
    std::erase_if(pending, [&](const Plan *plan) {
      const auto covered = covered_.find(plan->command.file);
      if (covered == covered_.end()) return false;
      report_.files.push_back({covered->first, covered->second,
                               covered->second == FileStatus::Partial
                                   ? "every file that includes it has errors"
                                   : "through the files that include it"});
      return true;
    });
    std::set<std::string_view> inner;
    for (const Plan *plan : pending)
      inner.insert(plan->closure.headers.begin(), plan->closure.headers.end());
    auto outer = std::partition(pending.begin(), pending.end(), [&](const Plan *plan) {
      return inner.contains(plan->command.file);
    });
    // Headers that include each other have no outermost one.
    if (outer == pending.end() && !pending.empty()) --outer;
    std::vector<const Plan *> batch(outer, pending.end());
    pending.erase(outer, pending.end());
    return batch;
  }

  Runner &runner_;
  Progress progress_;
  Outcome outcome_;
  std::vector<FileResult> results_;
  /// The callers that are not in the selection.
  std::set<std::string> outside_;
  Report report_;
  /// With the best status among the units that went through the file.
  std::map<std::string, FileStatus> covered_;
};

} // namespace

Outcome checkSelection(const Selection &selection, Runner &runner) {
  return Session(runner).run(selection);
}

} // namespace hetcheck
