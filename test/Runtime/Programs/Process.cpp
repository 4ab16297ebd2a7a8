// Does what its arguments say, in order, to show how the shim lives with a process.
#include "hetcheck/Runtime/Shim.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

/// Its address serves as a handle.
const char buffer = 0;

/// Makes a buffer of 4 rows, fills `rows` of it, and destroys it.
void fill(const void *handle, uint64_t rows) {
  hetcheck_buffer_created(handle, 64);
  const hetcheck_copy copy{"fill", {16, rows, 1}, {}, {HETCHECK_SPACE_DEVICE, 1, handle, {}, 16}};
  errno = EDOM;
  hetcheck_copy_begin(&copy);
  if (errno != EDOM) std::puts("errno changed");
  hetcheck_copy_end();
  hetcheck_buffer_destroyed(handle);
}

/// Forks while other threads are inside the shim and the allocator.
void forkAmongThreads() {
  std::atomic<bool> isDone = false;
  const auto work = [&](int copies) {
    for (int index = 0; index < copies; ++index) fill(&index, 4);
    while (!isDone) {
      void *block = std::malloc(64);
      const hetcheck_shape shape{4, 4, 4};
      hetcheck_declare_memory(block, &shape);
      hetcheck_undeclare(block);
      std::free(block);
    }
  };
  hetcheck_recording *recording = hetcheck_recording_begin(0);
  std::thread threads[] = {std::thread(work, 5000), std::thread(work, 5000)};
  for (int index = 0; index < 20; ++index) {
    if (fork() == 0) {
      alarm(60);
      fill(&index, 4);
      _exit(0);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) std::puts("a child failed");
  }
  isDone = true;
  for (std::thread &thread : threads) thread.join();
  std::printf("recorded %lu\n", hetcheck_recording_count(recording));
  hetcheck_recording_end(recording);
}

long peakKibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

/// Every copy has a handle of its own, every 100th is faulty, and a recording is open.
void makeAMillionCopies() {
  static const char handles[1000000] = {};
  hetcheck_recording *recording = hetcheck_recording_begin(0);
  long early = 0;
  for (std::size_t index = 0; index < sizeof handles; ++index) {
    if (index == 100000) early = peakKibibytes();
    fill(&handles[index], index % 100 == 0 ? 5 : 4);
  }
  std::printf("grew by %ld MiB\n", (peakKibibytes() - early) / 1024);
  hetcheck_recording_end(recording);
}

} // namespace

int main(int argc, char **argv) {
  for (int index = 1; index < argc; ++index) {
    const std::string_view step = argv[index];
    const hetcheck_shape tooLarge{4, 10, 6};
    if (step == "good") fill(&buffer, 4);
    if (step == "bad") fill(&buffer, 5);
    if (step == "also-bad") fill(&buffer, 6);
    if (step == "say") std::puts("buffered output");
    if (step == "at-exit") std::atexit([] { fill(&buffer, 5); });
    if (step == "threads") forkAmongThreads();
    if (step == "million") makeAMillionCopies();
    if (step == "misdeclare") {
      hetcheck_buffer_created(&buffer, 64);
      std::printf("declared: %d\n", hetcheck_declare_buffer(&buffer, &tooLarge));
    }
    if (step == "fork" && fork() != 0) return wait(nullptr) < 0;
    if (step == "chdir" && chdir("/") != 0) return 2;
    if (step == "exec") execv(argv[0], argv + index);
    if (step == "terminate") std::raise(SIGTERM);
    if (step == "_exit") _exit(0);
    if (step == "fail") return 7;
  }
}
