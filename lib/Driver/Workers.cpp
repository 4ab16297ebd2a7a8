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
#include <sys/wait.h>
#include <unistd.h>

namespace hetcheck {
namespace {

/// The evaluator recurses as deeply as the program that it follows.
constexpr unsigned stackSize = 256U << 20;
constexpr int outOfMemory = 97;

void lowerLimit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

void confine(WorkerLimits limits) {
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, limits.seconds);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    lowerLimit(RLIMIT_DATA, (rlim_t{limits.memory} << 20) + stackSize);
  std::set_new_handler([] { _exit(outOfMemory); });
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { _exit(outOfMemory); });
#ifdef __GLIBC__
  // A second thread would get an arena of its own, which grows a page at a time.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 4 << 20);
#endif
}

[[noreturn]] void work(const Workers::Task &task, WorkerLimits limits, pid_t parent, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // Standard output belongs to the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  confine(limits);
  // LLVM would abort if the thread could not have its stack.
  void *room = mmap(nullptr, stackSize + (1U << 20), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) _exit(outOfMemory);
  munmap(room, stackSize + (1U << 20));
  llvm::thread(std::optional(stackSize), [&] {
    llvm::raw_fd_ostream stream(pipe, true);
    stream << task();
  }).join();
  _exit(0);
}

std::string describeEnd(int status, WorkerLimits limits) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == outOfMemory)
    return describeShortage(limits.memory);
  if (WIFEXITED(status)) return fmt::format("its worker exited with {}", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGXCPU)
    return fmt::format("out of processor time (--time-limit is {} s)", limits.seconds);
  return fmt::format("its worker died: {}", strsignal(WTERMSIG(status)));
}

} // namespace

std::string describeShortage(unsigned memoryLimit) {
  rlimit space{};
  getrlimit(RLIMIT_AS, &space);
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
                  {std::move(task), std::move(receiver)});
}

void Workers::start(Job job) {
  const pid_t parent = getpid();
  int ends[2] = {-1, -1};
  job.process = pipe(ends) == 0 ? fork() : -1;
  if (job.process == 0) work(job.task, limits_, parent, ends[1]);
  const int error = errno;
  close(ends[1]);
  job.pipe = ends[0];
  if (job.process > 0) return running_.push_back(std::move(job));

  close(job.pipe);
  if (running_.empty())
    return job.receiver(llvm::createStringError("no worker could start: %s", strerror(error)));
  // The machine allows no more at once.
  count_ = running_.size();
  waiting_.push_front(std::move(job));
}

void Workers::receive(Job job) const {
  close(job.pipe);
  int status = 0;
  while (waitpid(job.process, &status, 0) < 0 && errno == EINTR) {
  }
  if (status == 0)
    job.receiver(std::move(job.output));
  else
    job.receiver(llvm::createStringError(describeEnd(status, limits_)));
}

void Workers::finish() {
  // A parent that ignores this signal would leave us no exit status to read.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<char> buffer(1 << 16);
  while (!waiting_.empty() || !running_.empty()) {
    if (!waiting_.empty() && running_.size() < count_) {
      Job job = std::move(waiting_.front());
      waiting_.pop_front();
      start(std::move(job));
      continue;
    }
    std::vector<pollfd> pipes;
    pipes.reserve(running_.size());
    for (const Job &job : running_) pipes.push_back({job.pipe, POLLIN, 0});
    if (poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (std::size_t i = pipes.size(); i-- > 0;) {
      if (pipes[i].revents == 0) continue;
      const ssize_t size = read(pipes[i].fd, buffer.data(), buffer.size());
      if (size > 0) running_[i].output.append(buffer.data(), size);
      if (size > 0 || (size < 0 && errno == EINTR)) continue;
      Job job = std::move(running_[i]);
      running_.erase(running_.begin() + i);
      receive(std::move(job));
    }
  }
}

} // namespace hetcheck
