#include "hetcheck/Report/NextSteps.h"

#include "hetcheck/Report/Json.h"

#include <fmt/ranges.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace hetcheck {
namespace {

using Kind = Obstacle::Kind;
constexpr std::size_t MaxSteps = 3;

/// A JSON string is one of YAML too.
std::string quoted(const std::string &text) { return llvm::formatv("{0}", jsonText(text)); }

std::string settingFor(const KernelVerdict &kernel, const std::string &entry) {
  const bool isPlain = kernel.name.find_first_of(" :,<>{}[]#&*!|'\"") == std::string::npos;
  return fmt::format("kernels: {{{}: {{{}}}}}", isPlain ? kernel.name : quoted(kernel.name), entry);
}

/// `kernel` is one of those that have the obstacle.
NextStep stepFor(const KernelVerdict &kernel) {
  const auto &[kind, subject] = kernel.obstacle;
  switch (kind) {
  case Kind::Header:
    return {0, fmt::format("'{}' was not found", subject),
            "give the folder that holds it, or pass -p with the build's folder",
            "flags: [-IFOLDER]"};
  case Kind::Name:
    return {0, fmt::format("'{}' is not declared", subject),
            "define it, or give the header that does with -include",
            fmt::format("flags: [-D{}=VALUE]", subject)};
  case Kind::Syntax:
    return {0, fmt::format("{} has parse errors", subject),
            "'hetcheck doctor FILE' shows them; pass -p with the build's folder for its flags"};
  case Kind::Removed:
    return {0, "the preprocessor removed the code", "give the flags that admit it",
            fmt::format("flags: [{}]", subject.empty() ? "-DMACRO" : subject)};
  case Kind::Instance:
    return {0, "a template has no instance", "check a source that has one, or give its arguments",
            settingFor(kernel, "template: [ARGUMENTS]")};
  case Kind::Call:
    return {0, fmt::format("'{}' has no body", subject),
            "if it is a barrier, say so; else give the header that defines it with -include",
            fmt::format("wrappers: {{{}: barrier}}", subject)};
  case Kind::Model:
    return {0, subject + " is not analysed",
            "accept that with --write-baseline, or leave the code out",
            fmt::format("exclude: [{}]", quoted(kernel.place.path))};
  case Kind::Launch:
    return {0, "no launch is visible", "pass --block, or give a kernel's sizes",
            settingFor(kernel, "block: SIZE")};
  case Kind::Condition: {
    std::vector<std::string> conditions;
    std::ranges::transform(kernel.provedIf, std::back_inserter(conditions), quoted);
    return {0, "the proof has conditions", "--verbose lists them; state those that hold",
            settingFor(kernel, fmt::format("assume: [{}]", fmt::join(conditions, ", ")))};
  }
  case Kind::Possible: return {0, "a fault is possible", "--possible shows it"};
  case Kind::Limit:
  case Kind::None: break;
  }
  return {0, "the analysis reached its limits", "--verbose says which"};
}

} // namespace

std::vector<NextStep> nextStepsOf(const Report &report) {
  std::map<Obstacle, NextStep> byObstacle;
  for (const KernelVerdict &kernel : report.kernels) {
    if (kernel.status == KernelStatus::Proved || kernel.status == KernelStatus::Faulty) continue;
    const auto [step, isNew] = byObstacle.try_emplace(kernel.obstacle);
    // The shortest setting makes the best example.
    NextStep own = stepFor(kernel);
    own.kernels = ++step->second.kernels;
    if (isNew || own.setting.size() < step->second.setting.size()) step->second = std::move(own);
  }
  std::vector<NextStep> steps;
  steps.reserve(byObstacle.size());
  for (auto &[obstacle, step] : byObstacle) steps.push_back(std::move(step));
  std::ranges::sort(steps, [](const NextStep &one, const NextStep &other) {
    return std::tie(other.kernels, one.cause) < std::tie(one.kernels, other.cause);
  });
  steps.resize(std::min(steps.size(), MaxSteps));
  return steps;
}

} // namespace hetcheck
