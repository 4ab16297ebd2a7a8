#include "Stack.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hetcheck::runtime {
namespace {

/// Deep enough to get out of a SYCL runtime's scheduler.
constexpr int stackDepth = 64;
constexpr std::size_t shownFrames = 4;

constexpr std::string_view runtimeLibraries[] = {
    "/libhetcheck_rt.", "/libOpenCL.", "/libur_",       "/libsycl.",     "/libcudart.",
    "/libcuda.",        "/libcupti.",  "/libamdhip64.", "/libstdc++.so", "/libc.so",
    "/ld-linux",        "/libasan.",   "/libtsan.",     "/libclang_rt."};
constexpr std::string_view runtimeHeaders[] = {"/include/sycl/", "/include/CL/", "/include/hip/",
                                               "/include/c++/", "/cuda_runtime.h"};

template <typename Parts> bool containsAny(std::string_view text, const Parts &parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

struct Site {
  std::string binary;
  /// In hexadecimal.
  std::string offset;
};

std::vector<Site> programSitesIn(const Stack &stack) {
  char program[PATH_MAX] = {};
  if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) program[0] = 0;
  std::vector<Site> sites;
  for (void *address : stack) {
    Dl_info info;
    link_map *map = nullptr;
    if (!dladdr1(address, &info, reinterpret_cast<void **>(&map), RTLD_DL_LINKMAP)) continue;
    const std::string binary = *map->l_name ? map->l_name : program;
    if (containsAny(binary, runtimeLibraries)) continue;
    // One byte back from the return address lies inside the call.
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - map->l_addr - 1;
    char digits[2 * sizeof offset];
    char *end = std::to_chars(digits, std::end(digits), offset, 16).ptr;
    sites.push_back({binary, "0x" + std::string(digits, end)});
  }
  return sites;
}

/// Empty if the command cannot be run. Its environment is empty, so it does not load the shim.
std::string outputOf(std::vector<std::string> command) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return {};
  std::vector<char *> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string &word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool isRunning = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                      &arguments.back()) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  while (isRunning) {
    char buffer[1024];
    const ssize_t count = read(ends[0], buffer, sizeof buffer);
    if (count > 0)
      output.append(buffer, count);
    else if (count == 0 || errno != EINTR)
      break;
  }
  close(ends[0]);
  while (isRunning && waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
  return output;
}

/// The frames at sites of one binary, inlined ones included; only those that have a line.
void appendFrames(const Site *first, const Site *last, std::vector<Frame> &frames) {
  std::string output;
  for (const char *tool : {"llvm-addr2line", "addr2line"}) {
    std::vector<std::string> command{tool, "-C", "-f", "-i", "-e", first->binary};
    for (const Site *site = first; site != last; ++site) command.push_back(site->offset);
    if (output.empty()) output = outputOf(std::move(command));
  }
  std::string_view rest = output;
  const auto nextLine = [&] {
    const std::string line(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    return line;
  };
  // Each frame is a line with the function and one with "path:line", perhaps with a remark.
  while (!rest.empty()) {
    Frame frame{nextLine(), nextLine()};
    const std::size_t colon = frame.path.rfind(':');
    if (colon == std::string::npos) continue;
    frame.line = std::strtoul(frame.path.c_str() + colon + 1, nullptr, 10);
    frame.path.resize(colon);
    if (frame.line != 0 && !containsAny(frame.path, runtimeHeaders))
      frames.push_back(std::move(frame));
  }
}

} // namespace

Stack captureStack() {
  Stack stack(stackDepth);
  stack.resize(backtrace(stack.data(), stackDepth));
  return stack;
}

std::vector<Frame> callersIn(const Stack &stack) {
  const std::vector<Site> sites = programSitesIn(stack);
  std::vector<Frame> frames;
  for (std::size_t first = 0, last = 0; first < sites.size() && frames.size() < shownFrames;
       first = last) {
    while (last < sites.size() && sites[last].binary == sites[first].binary) ++last;
    appendFrames(sites.data() + first, sites.data() + last, frames);
  }
  if (frames.size() > shownFrames) frames.resize(shownFrames);
  if (frames.empty() && !sites.empty())
    frames.push_back({"", sites.front().binary + '+' + sites.front().offset});
  return frames;
}

} // namespace hetcheck::runtime
