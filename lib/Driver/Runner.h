// Gets the results of plans, from the cache or from workers.
#pragma once

#include "CheckFile.h"

#include <deque>

namespace hetcheck {

class Runner {
public:
  using Receiver = std::function<void(const Plan &, FileResult)>;

  Runner(const Settings &settings, unsigned jobs, Planner &planner, LinkGraph &graph);
  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;

  /// Returns when `receiver` has had each plan once, in no order.
  void check(std::span<const Plan *const> plans, const Receiver &receiver);
  Project &project() { return project_; }

private:
  std::optional<FileResult> recall(const Plan &plan);
  bool holds(const Plan &plan, const Linkage &linkage);
  void start(const Plan &plan, const std::shared_ptr<const CacheEntry> &header,
             std::function<void(FileResult)> receiver);

  Workers workers_;
  Cache cache_;
  SharedHeaders headers_{cache_, workers_};
  Project project_;
  std::string program_ = programIdentity();
  std::deque<Plan> retries_;
};

/// How many workers may run at once.
unsigned jobsOf(const Settings &settings);

} // namespace hetcheck
