#include "Workers.h"

#include <fmt/format.h>
#include <llvm/Support/Compiler.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/thread.h>

#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hetcheck {
namespace {

/// The evaluator recurses as deeply as the program that it follows.
constexpr unsigned stackSize = 256U << 20;
constexpr int outOfMemory = 97;

using Resource = decltype(RLIMIT_CPU);

rlimit limitOn(Resource resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit;
}

void lowerLimit(Resource resource, rlimit limit, rlim_t value) {
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

void confine(WorkerLimits limits, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // Standard output belongs to the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  lowerLimit(RLIMIT_CORE, limitOn(RLIMIT_CORE), 0);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    lowerLimit(RLIMIT_DATA, limitOn(RLIMIT_DATA), (rlim_t{limits.memory} << 20) + stackSize);
  std::set_new_handler([] { _exit(outOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(outOfMemory); });
#ifdef __GLIBC__
  // A second thread would get an arena of its own, which grows a page at a time.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 4 << 20);
#endif
  // LLVM would abort if the thread could not have its stack.
  void *room = mmap(nullptr, stackSize + (1U << 20), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) _exit(outOfMemory);
  munmap(room, stackSize + (1U << 20));
}

/// Returns its status.
int waitFor(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

bool isOutOfTime(int status) { return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU; }

std::string describeEnd(int status, WorkerLimits limits) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == outOfMemory)
    return describeShortage(limits.memory);
  if (WIFEXITED(status)) return fmt::format("its worker exited with {}", WEXITSTATUS(status));
  if (isOutOfTime(status))
    return fmt::format("out of processor time (--time-limit is {} s)", limits.seconds);
  return fmt::format("its worker died: {}", strsignal(WTERMSIG(status)));
}

} // namespace

std::string describeShortage(unsigned memoryLimit) {
  const rlimit space = limitOn(RLIMIT_AS);
  const rlim_t allowed = space.rlim_cur >> 20;
  // The program and its libraries take about this much before any work.
  constexpr rlim_t Libraries = 512;
  if (space.rlim_cur != RLIM_INFINITY &&
      (memoryLimit == 0 || allowed < memoryLimit + (stackSize >> 20) + Libraries))
    return fmt::format("out of address space (ulimit -v is {} MiB)", allowed);
  return memoryLimit == 0 ? "out of memory"
                          : fmt::format("out of memory (--memory-limit is {} MiB)", memoryLimit);
}

void Workers::add(Task task, Receiver receiver, Turn turn) {
  waiting_.insert(turn == Turn::Next ? waiting_.begin() : waiting_.end(),
                  {std::move(task), std::move(receiver), turn, jobs_++});
}

// The parent sends a job's number, and the worker answers with the result's size and the result.
void Workers::serve(Job job, int socket) {
  llvm::thread(std::optional(stackSize), [&] {
    const rlimit time = limitOn(RLIMIT_CPU);
    llvm::raw_fd_ostream stream(socket, false, true);
    for (rlim_t used = 0;; used = std::clock() / CLOCKS_PER_SEC + 1) {
      lowerLimit(RLIMIT_CPU, time, used + limits_.seconds);
      const std::string result = job.task();
      const std::size_t size = result.size();
      stream.write(reinterpret_cast<const char *>(&size), sizeof size) << result;
      std::uint64_t number = 0;
      if (recv(socket, &number, sizeof number, MSG_WAITALL) != sizeof number) _exit(0);
      job = std::move(*std::ranges::find(waiting_, number, &Job::number));
    }
  }).join();
  _exit(1);
}

void Workers::start(Job job) {
  const pid_t parent = getpid();
  int ends[2] = {-1, -1};
  const pid_t process = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
  if (process == 0) {
    confine(limits_, parent);
    serve(std::move(job), ends[1]);
  }
  const int error = errno;
  close(ends[1]);
  if (process > 0) return running_.push_back({process, ends[0], jobs_, std::move(job)});

  close(ends[0]);
  if (running_.empty())
    return job.receiver(llvm::createStringError("no worker could start: %s", strerror(error)));
  // The machine allows no more at once.
  count_ = running_.size();
  waiting_.push_front(std::move(job));
}

bool Workers::handNextJob(Worker &worker) {
  const auto next = llvm::find_if(waiting_, [&](const Job &job) {
    return job.number < worker.knownJobs && !job.needsNewWorker;
  });
  // A job that goes next is not put off for one that goes last.
  if (next == waiting_.end() || (next->turn == Turn::Last && next != waiting_.begin()))
    return false;
  send(worker.socket, &next->number, sizeof next->number, MSG_NOSIGNAL);
  worker.job = std::move(*next);
  worker.isFirstJob = false;
  waiting_.erase(next);
  return true;
}

void Workers::fail(Worker &worker) {
  const int status = waitFor(worker.process);
  if (worker.isFirstJob || isOutOfTime(status))
    return worker.job.receiver(llvm::createStringError(describeEnd(status, limits_)));
  worker.job.needsNewWorker = true;
  waiting_.push_front(std::move(worker.job));
}

bool Workers::listen(Worker &worker) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(worker.socket, buffer.data(), buffer.size());
  if (count < 0 && errno == EINTR) return true;
  if (count <= 0) {
    fail(worker);
    return false;
  }
  worker.output.append(buffer.data(), count);
  std::size_t size = 0;
  if (worker.output.size() < sizeof size) return true;
  std::memcpy(&size, worker.output.data(), sizeof size);
  if (worker.output.size() < sizeof size + size) return true;
  worker.job.receiver(std::move(std::exchange(worker.output, {}).erase(0, sizeof size)));
  if (handNextJob(worker)) return true;
  shutdown(worker.socket, SHUT_WR);
  waitFor(worker.process);
  return false;
}

void Workers::finish() {
  // A parent that ignores this signal would leave us no exit status to read.
  std::signal(SIGCHLD, SIG_DFL);
  while (!waiting_.empty() || !running_.empty()) {
    if (!waiting_.empty() && running_.size() < count_) {
      Job job = std::move(waiting_.front());
      waiting_.pop_front();
      start(std::move(job));
      continue;
    }
    std::vector<pollfd> sockets;
    sockets.reserve(running_.size());
    for (const Worker &worker : running_) sockets.push_back({worker.socket, POLLIN, 0});
    if (poll(sockets.data(), sockets.size(), -1) < 0) continue;
    for (std::size_t i = sockets.size(); i-- > 0;) {
      if (sockets[i].revents == 0 || listen(running_[i])) continue;
      close(running_[i].socket);
      running_.erase(running_.begin() + i);
    }
  }
}

} // namespace hetcheck
