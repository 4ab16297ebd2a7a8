// Runs tasks in forked processes, so that a crash or a runaway costs one task.
#pragma once

#include <llvm/Support/Error.h>

#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace hetcheck {

struct WorkerLimits {
  /// In MiB.
  unsigned memory = 0;
  /// Of processor time, so that a busy machine does not fail files.
  unsigned seconds = 0;
};

/// Which limit an allocation ran into. `memoryLimit` is 0 outside a worker.
std::string describeShortage(unsigned memoryLimit);

/// The calling process must have no other threads. Workers die with it. One may run several tasks,
/// each of which sees what the earlier ones left in memory.
class Workers {
public:
  /// Runs in the child, on a large stack.
  using Task = std::function<std::string()>;
  /// Runs in the parent, with the task's result or the reason why there is none. May add tasks.
  using Receiver = std::function<void(llvm::Expected<std::string>)>;

  Workers(unsigned count, WorkerLimits limits) : count_(count), limits_(limits) {}

  enum class Turn : std::uint8_t { Next, Last };
  void add(Task task, Receiver receiver, Turn turn = Turn::Last);
  /// Returns when every task has been received.
  void finish();

private:
  struct Job {
    Task task;
    Receiver receiver;
    Turn turn = Turn::Last;
    /// Counts the calls of `add`.
    std::uint64_t number = 0;
    /// It failed in a worker that had run others, which may have used up its memory.
    bool needsNewWorker = false;
  };
  struct Worker {
    int process = -1;
    int socket = -1;
    /// It has a copy of the jobs that were waiting when it started, whose numbers are below this.
    std::uint64_t knownJobs = 0;
    Job job;
    bool isFirstJob = true;
    std::string output;
  };

  void start(Job job);
  [[noreturn]] void serve(Job job, int socket);
  /// False if the worker has ended.
  bool listen(Worker &worker);
  bool handNextJob(Worker &worker);
  void fail(Worker &worker);

  unsigned count_;
  WorkerLimits limits_;
  std::uint64_t jobs_ = 0;
  std::deque<Job> waiting_;
  std::vector<Worker> running_;
};

} // namespace hetcheck
