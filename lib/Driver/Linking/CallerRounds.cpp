#include "CallerRounds.h"

namespace hetcheck {
namespace {

/// For a file and its callers: about ten seconds.
constexpr std::size_t MaxWork = 1'000'000;

} // namespace

std::vector<const Plan *> CallerRounds::next(std::span<const FileResult> results) {
  std::map<std::string_view, std::size_t> work;
  for (const FileResult &result : results)
    work[result.report.files.front().path] += result.linkage.work;
  std::set<std::string_view> chosen;
  for (; chosen.empty() && reach_ <= OutsideCallers::Limit; reach_ *= 2)
    for (const auto &[callee, callers] : selection_.outside) {
      const auto near = llvm::ArrayRef(callers.files).take_front(reach_);
      std::size_t spent = work[callee];
      for (const std::string &file : near) spent += work[file];
      for (const std::string &file : near)
        if ((reach_ == 1 || spent < MaxWork) && taken_.insert(file).second) chosen.insert(file);
    }
  std::vector<const Plan *> plans;
  for (const Plan &plan : selection_.callers)
    if (chosen.contains(plan.command.file)) plans.push_back(&plan);
  return plans;
}

std::vector<ReportedGap> CallerRounds::gaps() const {
  std::vector<ReportedGap> gaps;
  for (const auto &[callee, callers] : selection_.outside)
    if (const auto count = static_cast<std::size_t>(llvm::count_if(
            callers.files, [&](const std::string &file) { return taken_.contains(file); }));
        callers.hasMore || count < callers.files.size())
      gaps.push_back(
          {callee, "of its callers outside the files that were asked for, only the nearest " +
                       std::to_string(count) + " could be checked"});
  return gaps;
}

} // namespace hetcheck
