#include "Process.h"

#include "Launch/Output.h"
#include "Threads.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hetcheck::runtime {
namespace {

constinit std::mutex tablesMutex;
/// The process that the state below belongs to. A child of `vfork` shares it, but is not that one.
constinit std::atomic<pid_t> self = 0;
constinit std::atomic<bool> hasViolation = false;
constinit std::atomic<bool> hasFinished = false;
constinit std::atomic<void (*)(int)> nextExit = nullptr;

[[noreturn]] void exitNow(int status) {
  if (const auto next = nextExit.load()) next(status);
  for (;;) syscall(SYS_exit_group, status);
}

[[noreturn]] void refuseToStart(const std::string &reason) {
  printToStderr(std::string("hetcheck: error: ") + optionsVariable + ": " + reason + '\n');
  exitNow(troubleStatus);
}

/// Pins the path down, since the program may change its working directory.
void prepareOutput(std::string &path) {
  if (path.empty()) return;
  const std::unique_ptr<char, void (*)(void *)> folder(getcwd(nullptr, 0), std::free);
  if (path.front() != '/' && folder) path = std::string(folder.get()) + '/' + path;
  if (!appendToFile(path, "")) refuseToStart("cannot write " + path + ": " + std::strerror(errno));
}

/// Changing the environment is safe only while there is one thread. A shell has a `setenv` of its
/// own, which does not work before its `main`.
void handDown(const char *name, const std::string &value) {
  const auto set = reinterpret_cast<decltype(&setenv)>(dlsym(RTLD_NEXT, "setenv"));
  if (set && isSingleThreaded()) set(name, value.c_str(), 1);
}

struct Settings {
  Options options;
  Tally unshared{.owner = getpid()};
  Tally *tally = attachTally(std::getenv(tallyVariable));

  Settings() {
    std::string text;
    if (const char *given = std::getenv(optionsVariable)) text = given;
    if (const auto error = parseOptions(text, options)) refuseToStart(*error);
    prepareOutput(options.log);
    prepareOutput(options.traceFile);
    if (tally) return;

    std::string address;
    tally = createTally(address);
    if (tally)
      handDown(tallyVariable, address);
    else
      tally = &unshared;
    const std::size_t given = text.size();
    if (!options.log.empty()) text += ':' + spellOption("log", options.log);
    if (!options.traceFile.empty()) text += ':' + spellOption("trace_file", options.traceFile);
    if (text.size() != given) handDown(optionsVariable, text);
  }
};

int finishProcess(int status) {
  if (self != getpid() || hasFinished.exchange(true)) return status;
  const int own = status & 0xFF;
  if (tally().owner == self) return finishRun(tally(), options(), own);
  return own == 0 && hasViolation ? options().exitCode : own;
}

void atExit(int status, void * /*unused*/) {
  // glibc lets a handler call `exit` again: the remaining handlers run, with the new status.
  if (const int verdict = finishProcess(status); (verdict & 0xFF) != (status & 0xFF))
    std::exit(verdict);
}

void afterForkInChild() {
  self = getpid();
  hasViolation = false;
  tablesMutex.unlock();
}

[[gnu::constructor]] void startProcess() {
  const int savedErrno = errno;
  nextExit = reinterpret_cast<void (*)(int)>(dlsym(RTLD_NEXT, "_exit"));
  immortal<Settings>();
  self = getpid();
  pthread_atfork([] { tablesMutex.lock(); }, [] { tablesMutex.unlock(); }, afterForkInChild);
  on_exit(atExit, nullptr);
  errno = savedErrno;
}

} // namespace

const Options &options() { return immortal<Settings>().options; }

Tally &tally() { return *immortal<Settings>().tally; }

std::unique_lock<std::mutex> lockTables() { return std::unique_lock(tablesMutex); }

void countViolation() {
  hasViolation = true;
  ++tally().violations;
}

// Shells and forked workers leave through these two, which run no handlers.
[[gnu::visibility("default")]] void exitHook(int status) __asm__("_exit");
[[gnu::visibility("default")]] void isoExitHook(int status) __asm__("_Exit");
void exitHook(int status) { exitNow(finishProcess(status)); }
void isoExitHook(int status) { exitNow(finishProcess(status)); }

} // namespace hetcheck::runtime
