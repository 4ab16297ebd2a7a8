#include "CallerRounds.h"

namespace hetcheck {
namespace {

/// For a file and its callers: about ten seconds, and more where libraries' headers are large.
constexpr std::size_t MaxWork = 1'000'000;

std::ptrdiff_t sharedStart(std::string_view one, std::string_view other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

} // namespace

CallerRounds::CallerRounds(const Selection &selection) : selection_(selection) {
  for (const auto &[callee, callers] : selection.outside)
    for (const std::string &file : callers.files) {
      std::vector<const Plan *> programs;
      for (const Plan &plan : selection.callers)
        if (plan.command.file == file) programs.push_back(&plan);
      std::ranges::sort(programs, {}, [&](const Plan *plan) {
        return std::pair(-sharedStart(plan->variant.folder, callee), plan->variant);
      });
      llvm::append_range(callers_[callee], programs);
    }
}

std::vector<const Plan *> CallerRounds::next(std::span<const FileResult> results) {
  std::map<std::string_view, std::size_t> work;
  for (const FileResult &result : results)
    work[result.report.files.front().path] += result.linkage.work;
  std::vector<const Plan *> chosen;
  for (; chosen.empty() && reach_ < 2 * selection_.callers.size(); reach_ *= 2)
    for (const auto &[callee, callers] : callers_) {
      const auto near = llvm::ArrayRef(callers).take_front(reach_);
      std::set<std::string_view> files{callee};
      for (const Plan *plan : near) files.insert(plan->command.file);
      std::size_t spent = 0;
      for (const std::string_view file : files) spent += work[file];
      for (const Plan *plan : near)
        if ((reach_ == 1 || spent < MaxWork) && taken_.insert(plan).second) chosen.push_back(plan);
    }
  return chosen;
}

std::vector<ReportedGap> CallerRounds::gaps() const {
  std::vector<ReportedGap> gaps;
  for (const auto &[callee, callers] : callers_)
    if (const auto count = static_cast<std::size_t>(
            llvm::count_if(callers, [&](const Plan *plan) { return taken_.contains(plan); }));
        selection_.outside.at(std::string(callee)).hasMore || count < callers.size())
      gaps.push_back({std::string(callee),
                      "of its callers outside the files that were asked for, only the nearest " +
                          std::to_string(count) + " could be checked"});
  return gaps;
}

} // namespace hetcheck
