#include "Trials.h"

#include "hetcheck/Frontend/Paths.h"

namespace hetcheck {
namespace {

/// What a worker and an empty source cost, in tokens.
constexpr std::size_t CostOfStart = 20'000;
/// The nearest, and the nearest `main`.
constexpr std::size_t MaxCallers = 2;

auto identityOf(const Plan *plan) { return std::tie(plan->command.file, plan->variant); }

} // namespace

Trials::Trials(const Settings &settings, const Outcome &first, Runner &runner)
    : settings_(settings), runner_(runner) {
  for (const auto &[plan, result] : first.results) {
    plans_.push_back(plan);
    results_.try_emplace({plan, {}, {}}, result);
  }
  std::ranges::sort(plans_, {}, identityOf);
}

const Plan *Trials::originOf(const Finding &finding) const {
  const Plan *best = nullptr;
  for (const Plan *plan : plans_)
    if (const auto result = results_.find({plan, {}, {}});
        result != results_.end() &&
        llvm::any_of(result->second.report.findings,
                     [&](const Finding &each) {
                       return each.place == finding.place && each.check == finding.check &&
                              each.confidence == finding.confidence;
                     }) &&
        (!best || costOf({plan}) < costOf({best})))
      best = plan;
  return best;
}

llvm::Expected<std::vector<const Plan *>> Trials::readersOf(const Draft &draft) {
  std::vector<const Plan *> all;
  for (const auto &[path, text] : draft.texts()) {
    const auto [known, isNew] = readers_.try_emplace(path);
    std::vector<const Plan *> &readers = known->second;
    if (isNew) {
      Settings alone = settings_;
      alone.operands = {path};
      alone.changedSince.clear();
      alone.shard = 0;
      alone.shards = 1;
      Selection selection;
      if (llvm::Error error = selectFiles(alone, runner_.project().planner, runner_.project().graph)
                                  .moveInto(selection)) {
        readers_.erase(known);
        return error;
      }
      const auto callers = llvm::ArrayRef(selection.outside[path].files).take_front(MaxCallers);
      for (Plan &plan : selection.callers)
        if (llvm::is_contained(callers, plan.command.file))
          selection.units.push_back(std::move(plan));
      for (Plan &plan : selection.units) {
        auto position = std::ranges::lower_bound(plans_, identityOf(&plan), {}, identityOf);
        if (position == plans_.end() || identityOf(*position) != identityOf(&plan))
          position = plans_.insert(position, &others_.emplace_back(std::move(plan)));
        readers.push_back(*position);
      }
      for (const auto &[key, result] : results_)
        if (std::get<Texts>(key).empty() && result.hasRead(path))
          readers.push_back(std::get<const Plan *>(key));
    }
    llvm::append_range(all, readers);
  }
  std::ranges::sort(all, {}, identityOf);
  all.erase(llvm::unique(all), all.end());
  return all;
}

Trial Trials::run(const Draft &draft, const std::vector<const Plan *> &plans,
                  const std::set<Place> &watched) {
  const Texts texts = draft.texts();
  Trial trial{draft};
  std::deque<Plan> edited;
  std::vector<const Plan *> batch;
  std::map<const Plan *, FileResult *> destinations;
  for (const Plan *plan : plans) {
    // A plan's result stands while the files that it reads are the same.
    Texts own = texts;
    if (const auto first = results_.find({plan, {}, {}}); first != results_.end())
      std::erase_if(own, [&](const auto &file) { return !first->second.hasRead(file.first); });
    // Where nothing is watched, any result for these texts serves.
    const std::set<Place> lines = own.empty() ? std::set<Place>() : watched;
    auto result = results_.lower_bound({plan, own, lines});
    const bool isNew = result == results_.end() || std::get<const Plan *>(result->first) != plan ||
                       std::get<Texts>(result->first) != own ||
                       (!lines.empty() && std::get<std::set<Place>>(result->first) != lines);
    if (isNew) result = results_.try_emplace({plan, own, lines}).first;
    trial.results.push_back(&result->second);
    if (!isNew) continue;
    edited.emplace_back(*plan).command.editedFiles = std::move(own);
    edited.back().watched = lines;
    batch.push_back(&edited.back());
    destinations[batch.back()] = &result->second;
  }
  runner_.check(batch, [&](const Plan &plan, FileResult result) {
    *destinations.at(&plan) = std::move(result);
  });
  return trial;
}

std::size_t Trials::costOf(const std::vector<const Plan *> &plans) const {
  std::size_t cost = 0;
  for (const Plan *plan : plans) {
    const auto first = results_.find({plan, {}, {}});
    cost += CostOfStart + (first == results_.end() ? 0 : first->second.linkage.work);
  }
  return cost;
}

bool Trials::mayEdit(const std::string &path, const Plan &plan) {
  Planner &planner = runner_.project().planner;
  return llvm::expectedToOptional(planner.reasonToIgnore(path)) == "" &&
         isWithin(path, planner.rootOf(parentPath(plan.command.file)));
}

} // namespace hetcheck
