#include "hetcheck/Driver/Run.h"

#include "Launch/Options.h"
#include "Launch/Output.h"
#include "Launch/Tally.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hetcheck {
namespace {

namespace fs = std::filesystem;
using namespace runtime;
/// What went wrong, if anything.
using Problem = std::optional<std::string>;

constexpr const char *help = R"(usage: hetcheck run [options] -- PROGRAM [ARGS...]

Runs the program, and checks the 2D and 3D copies that it and its children make
through OpenCL, SYCL, CUDA or HIP.

  --abort             abort at the first violation; the default is to go on
  --shape TYPE        hold every buffer of this array type's size to its shape,
                      such as 'float[6][10]'; may be repeated
  --log FILE          write violations and a summary there, as JSON lines
  --trace             print one line for each copy to standard error
  --trace-file FILE   write those lines there instead
  --require-copies    exit with 2 if no copy was intercepted
  --exit-code N       the status after a violation; default 1
  --quiet             print nothing unless there is a violation
  --no-heap           do not hold copies to the sizes of heap blocks
  --no-cupti          leave CUPTI to the program or its profiler

The program's own exit status or signal passes through, unless it is 0.
)";

struct Flag {
  std::string_view name;
  std::string_view key;
  /// Null if the flag takes its value from the command line.
  const char *value;
};

constexpr Flag flags[] = {{"--abort", "abort", "1"},
                          {"--shape", "shape", nullptr},
                          {"--log", "log", nullptr},
                          {"--trace", "trace", "1"},
                          {"--trace-file", "trace_file", nullptr},
                          {"--require-copies", "require_copies", "1"},
                          {"--exit-code", "exit_code", nullptr},
                          {"--quiet", "quiet", "1"},
                          {"--no-heap", "heap", "0"}};

struct Request {
  bool wantsHelp = false;
  bool usesCupti = true;
  Options options;
  /// The same options, as the shim reads them.
  std::string settings;
  std::vector<const char *> command;
};

std::string variable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

Problem parseRequest(std::span<const char *const> words, Request &request) {
  request.settings = variable(optionsVariable);
  if (const Problem problem = parseOptions(request.settings, request.options))
    return optionsVariable + (": " + *problem);
  auto next = words.begin();
  while (next != words.end() && **next == '-') {
    const std::string word = *next++;
    if (word == "--") break;
    request.wantsHelp = word == "--help" || word == "-h";
    if (request.wantsHelp) return std::nullopt;
    if (word == "--no-cupti") {
      request.usesCupti = false;
      continue;
    }
    const std::string name = word.substr(0, word.find('='));
    const Flag *flag = std::ranges::find(flags, name, &Flag::name);
    if (flag == std::end(flags)) return "unknown option '" + word + "'; see hetcheck run --help";
    std::string value;
    if (flag->value && name != word) return name + " takes no value";
    if (flag->value)
      value = flag->value;
    else if (name != word)
      value = word.substr(name.size() + 1);
    else if (next != words.end() && std::string_view(*next) != "--")
      value = *next++;
    else
      return name + " needs a value";
    const std::string setting = spellOption(flag->key, value);
    if (const Problem problem = parseOptions(setting, request.options))
      return name + ": " + *problem;
    request.settings += ':' + setting;
  }
  request.command.assign(next, words.end());
  if (request.command.empty()) return "no program given: hetcheck run [options] -- PROGRAM";
  return std::nullopt;
}

/// Starts the file afresh, and makes its path hold in every working directory.
Problem prepareOutput(std::string_view key, std::string &path, std::string &settings) {
  if (path.empty()) return std::nullopt;
  std::error_code error;
  if (const fs::path absolute = fs::absolute(path, error); !error) path = absolute;
  if (!appendToFile(path, "")) return "cannot write " + path + ": " + std::strerror(errno);
  // /dev/stdout may stand for a file that holds other output.
  if (!path.starts_with("/dev/")) fs::resize_file(path, 0, error);
  settings += ':' + spellOption(key, path);
  return std::nullopt;
}

void setList(const char *name, const std::string &first, const std::string &second) {
  const char *separator = first.empty() || second.empty() ? "" : ":";
  setenv(name, (first + separator + second).c_str(), 1);
}

Problem prepareEnvironment(const Request &request) {
  std::error_code error;
  const fs::path folder = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
  const fs::path shim = folder / "lib" / "libhetcheck_rt.so";
  const std::string path = shim;
  if (!fs::exists(shim, error)) return "the shim is missing: " + path;
  if (path.find_first_of(":;") != std::string::npos)
    return "the shim cannot be preloaded from a path with a colon or semicolon: " + path;
  // LD_PRELOAD is split at spaces, and LD_LIBRARY_PATH is not.
  const bool hasSpace = path.find(' ') != std::string::npos;
  if (hasSpace) setList("LD_LIBRARY_PATH", variable("LD_LIBRARY_PATH"), shim.parent_path());
  setList("LD_PRELOAD", hasSpace ? shim.filename() : shim, variable("LD_PRELOAD"));
  setList("OPENCL_LAYERS", variable("OPENCL_LAYERS"), path);
  // A shared AddressSanitizer otherwise insists on being loaded first.
  setList("ASAN_OPTIONS", "verify_asan_link_order=0", variable("ASAN_OPTIONS"));
  // A profiler that is there already keeps its place.
  if (request.usesCupti) setenv("CUDA_INJECTION64_PATH", path.c_str(), 0);
  setenv(optionsVariable, request.settings.c_str(), 1);
  return std::nullopt;
}

/// Runs the command to its end, handing on the signals that are sent to this process.
Problem runToEnd(std::vector<const char *> command, int &waitStatus) {
  command.push_back(nullptr);
  sigset_t awaited;
  sigset_t inheritedMask;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM})
    sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, &inheritedMask);
  const auto inheritedAction = std::signal(SIGCHLD, SIG_DFL);

  // The pipe closes when `execvp` succeeds, and carries its errno otherwise.
  int ends[2];
  const pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) return std::string("cannot start a process: ") + std::strerror(errno);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGCHLD, inheritedAction);
    sigprocmask(SIG_SETMASK, &inheritedMask, nullptr);
    execvp(command.front(), const_cast<char *const *>(command.data()));
    const int error = errno;
    _exit(write(ends[1], &error, sizeof error) > 0 ? troubleStatus : 127);
  }
  close(ends[1]);
  int error = 0;
  const bool hasFailed = read(ends[0], &error, sizeof error) > 0;
  close(ends[0]);

  while (waitpid(child, &waitStatus, WNOHANG) == 0) {
    siginfo_t info;
    const int signal = sigwaitinfo(&awaited, &info);
    if (signal < 0 || signal == SIGCHLD) continue;
    // A terminal sends these two to the program as well.
    const bool isFromKeyboard =
        info.si_code == SI_KERNEL && (signal == SIGINT || signal == SIGQUIT);
    if (!isFromKeyboard && info.si_pid != child) kill(child, signal);
  }
  if (!hasFailed) return std::nullopt;
  return std::string("cannot run '") + command.front() + "': " + std::strerror(error);
}

void dieOf(int signal) {
  // The core worth having is the program's.
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
}

Problem run(std::span<const char *const> arguments, int &status) {
  Request request;
  if (Problem problem = parseRequest(arguments, request)) return problem;
  if (request.wantsHelp) {
    std::fputs(help, stdout);
    return std::nullopt;
  }
  Options &options = request.options;
  if (Problem problem = prepareOutput("log", options.log, request.settings)) return problem;
  if (Problem problem = prepareOutput("trace_file", options.traceFile, request.settings))
    return problem;
  if (Problem problem = prepareEnvironment(request)) return problem;

  // Without shared memory the program keeps the tally, and prints the summary, itself.
  std::string address;
  const Tally *tally = createTally(address);
  setenv(tallyVariable, address.c_str(), 1);
  int waitStatus = 0;
  if (Problem problem = runToEnd(request.command, waitStatus)) return problem;
  status = WIFSIGNALED(waitStatus) ? 128 + WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
  if (tally) status = finishRun(*tally, options, status);
  if (WIFSIGNALED(waitStatus)) dieOf(WTERMSIG(waitStatus));
  return std::nullopt;
}

} // namespace

int runUnderShim(std::span<const char *const> arguments) {
  int status = 0;
  const Problem problem = run(arguments, status);
  if (!problem) return status;
  printToStderr("hetcheck: error: " + *problem + '\n');
  return troubleStatus;
}

} // namespace hetcheck
