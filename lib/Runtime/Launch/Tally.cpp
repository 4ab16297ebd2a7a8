#include "Launch/Tally.h"

#include "Launch/Build.h"
#include "Launch/Output.h"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <new>

#include <sys/shm.h>
#include <unistd.h>

namespace hetcheck::runtime {
namespace {

/// Holds any summary without allocating.
using Line = fmt::basic_memory_buffer<char, 512>;

void *attach(int segment) {
  void *memory = shmat(segment, nullptr, 0);
  return reinterpret_cast<std::intptr_t>(memory) == -1 ? nullptr : memory;
}

void printSummary(const Tally &tally) {
  const std::uint64_t checked = tally.copies - tally.unchecked;
  const std::uint64_t violations = tally.violations;
  Line line;
  const auto out = fmt::appender(line);
  fmt::format_to(out, "hetcheck: {} {} checked, {} violation{}", checked,
                 checked == 1 ? "copy" : "copies", violations, violations == 1 ? "" : "s");
  if (const std::uint64_t reports = tally.reports; reports < violations)
    fmt::format_to(out, " ({} shown)", reports);
  if (const std::uint64_t unsized = tally.unsized)
    fmt::format_to(out, "; {} on memory of unknown size", unsized);
  if (const std::uint64_t unchecked = tally.unchecked)
    fmt::format_to(out, "; {} more could not be checked", unchecked);
  line.push_back('\n');
  printToStderr({line.data(), line.size()});
}

void logSummary(const Tally &tally, const std::string &path) {
  Line line;
  fmt::format_to(fmt::appender(line),
                 R"({{"version":1,"kind":"summary","copies":{},"unchecked":{},"unsized":{},)"
                 R"("violations":{}}})"
                 "\n",
                 tally.copies.load(), tally.unchecked.load(), tally.unsized.load(),
                 tally.violations.load());
  if (!appendToFile(path, {line.data(), line.size()}))
    printToStderr("hetcheck: warning: the log could not be written\n");
}

} // namespace

Tally *createTally(std::string &address) {
  const int segment = shmget(IPC_PRIVATE, sizeof(Tally), IPC_CREAT | 0600);
  if (segment < 0) return nullptr;
  void *memory = attach(segment);
  // Linux lets others attach to a removed segment for as long as one process holds it.
  shmctl(segment, IPC_RMID, nullptr);
  if (!memory) return nullptr;
  const std::uint64_t token = std::chrono::system_clock::now().time_since_epoch().count();
  address = fmt::format("{}:{}", segment, token);
  return new (memory) Tally{.token = token, .owner = getpid()};
}

Tally *attachTally(const char *address) {
  if (!address) return nullptr;
  char *rest = nullptr;
  const auto segment = static_cast<int>(std::strtol(address, &rest, 10));
  shmid_ds status{};
  if (*rest != ':' || shmctl(segment, IPC_STAT, &status) != 0 || status.shm_segsz != sizeof(Tally))
    return nullptr;
  auto *tally = static_cast<Tally *>(attach(segment));
  if (!tally || tally->token == std::strtoull(rest + 1, nullptr, 10)) return tally;
  shmdt(tally);
  return nullptr;
}

int finishRun(const Tally &tally, const Options &options, int status) {
  const bool sawNothing = tally.copies == 0 && tally.violations == 0;
  if (sawNothing && (!options.quiet || options.requireCopies))
    printToStderr("hetcheck: warning: no 2D or 3D copy was intercepted, so nothing was checked\n"
                  "hetcheck: note: the program made none, or its runtime is linked statically; for "
                  "nvcc, use -cudart shared or link hetcheck_wrap\n");
  else if (!options.quiet || tally.violations != 0)
    printSummary(tally);
  if (!apisLeftOut().empty() && sawNothing && (!options.quiet || options.requireCopies))
    printToStderr(fmt::format("hetcheck: warning: this build cannot intercept {}, whose headers it "
                              "was built without\n",
                              apisLeftOut()));
  if (!options.log.empty()) logSummary(tally, options.log);
  if (status != 0) return status;
  if (tally.violations != 0) return options.exitCode;
  return sawNothing && options.requireCopies ? troubleStatus : 0;
}

} // namespace hetcheck::runtime
