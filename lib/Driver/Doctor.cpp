#include "Doctor.h"

#include "Launch/Build.h"
#include "hetcheck/Frontend/Inventions.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Report/Text.h"

#include <fmt/ranges.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

namespace hetcheck {
namespace {

/// The later ones are mostly echoes of the first.
constexpr std::size_t MaxErrors = 30;

std::string row(std::string_view name, std::string_view value, std::string_view absent = "none") {
  return fmt::format("  {:<18}{}\n", name, printable(value.empty() ? absent : value));
}

template <class Range> std::string listed(const Range &items) {
  return fmt::to_string(fmt::join(items, ", "));
}

std::string describeMachine(const Toolchain &toolchain, const Settings &settings) {
  std::string text = "hetcheck " HETCHECK_VERSION "\n";
  text += row("Clang's headers", toolchain.resources, "MISSING: reinstall hetcheck");
  text += row("C headers", toolchain.hasCHeaders ? "found" : "MISSING: install libc6-dev");
  text += row("C++ headers", toolchain.hasCxxHeaders ? "found" : "MISSING: install g++");
  text += row("searched", listed(toolchain.standardFolders));
  for (const auto &[name, root] :
       {std::pair("CUDA", toolchain.cuda), std::pair("HIP", toolchain.hip),
        std::pair("SYCL", toolchain.sycl), std::pair("OpenCL", toolchain.openCl),
        std::pair("Celerity", toolchain.celerity)})
    text += row(name, root, "built-in declarations");
  if (const std::string_view missing = runtime::apisLeftOut(); !missing.empty())
    text +=
        row("shim", fmt::format("CANNOT intercept {}: it was built without the headers", missing));
  return text + row("cache", settings.cacheFolder);
}

llvm::Expected<std::string> describeFolder(const std::string &folder, Planner &planner) {
  auto database = planner.databaseFor(folder);
  if (!database) return database.takeError();
  auto configuration = planner.configurations().of(folder);
  if (!configuration) return configuration.takeError();
  return row("project", planner.rootOf(folder)) +
         row("compile database", *database ? (*database)->path() : "") +
         row("configuration", (*configuration)->path);
}

std::string commandLine(const Compilation &command) {
  std::string line = "clang";
  llvm::raw_string_ostream stream(line);
  for (const std::string &word : command.arguments())
    llvm::sys::printArg(stream << ' ', word, word.find_first_of("<>()'") != std::string::npos);
  llvm::sys::printArg(stream << ' ', command.file, false);
  return line;
}

std::string describeCompletion(const Plan &plan, const std::string &root) {
  std::string text;
  for (const auto &[kind, what, origin] : plan.completed)
    text += row(
        kind, origin.empty() ? what : fmt::format("{}, from {}", what, relativePath(origin, root)));
  std::map<std::string_view, std::size_t> unread;
  for (const KernelVerdict &kernel : plan.unread) ++unread[kernel.name];
  for (const auto &[name, count] : unread)
    text += row("not analysed", fmt::format("{} of {}", count, name));
  return text;
}

std::string describeInventions(const Plan &plan, const std::string &root) {
  if (plan.verdict) return "";
  auto parsed = parse(plan.command);
  if (!parsed) return row("failed", llvm::toString(parsed.takeError()));
  const Inventions inventions = inventionsOf(*parsed);
  std::string text;
  for (const std::string &path : inventions.respeltFiles)
    text += row("respelt", relativePath(path, root));
  for (const std::string &each : inventions.standIns) text += row("stand-in", each);
  for (const std::string &each : inventions.instances) text += row("instance", each);
  for (const std::string &each : inventions.configurations) text += row("also read with", each);
  std::vector<std::string> errors;
  for (const ParseError &error : parsed->errors) {
    std::string line = fmt::format("{}:{}: {}", relativePath(error.place.path, root),
                                   error.place.line, error.message);
    if (!llvm::is_contained(errors, line)) errors.push_back(std::move(line));
    if (errors.size() == MaxErrors) break;
  }
  for (const std::string &each : errors) text += row("parse error", each);
  return text;
}

llvm::Expected<std::string> describeFile(const std::string &file, Planner &planner) {
  constexpr std::array languages{"C", "C++", "CUDA", "HIP", "OpenCL C"};
  auto reason = planner.reasonToIgnore(file);
  if (!reason) return reason.takeError();
  if (!reason->empty()) return row("skipped", *reason);
  auto plan = planner.plan(file);
  if (!plan) return plan.takeError();
  std::string text;
  if (plan->verdict) text += row(nameOf(plan->verdict->status), plan->verdict->reason);
  if (kindOfFile(file) == FileKind::Fortran) return text + describeCompletion(*plan, "");
  const std::string root = planner.rootOf(parentPath(file));
  return text + row("language", languages.at(llvm::to_underlying(plan->command.language))) +
         row("checks", plan->options.checks == allChecks() ? "all" : listed(plan->options.checks)) +
         describeCompletion(*plan, root) + row("headers not found", listed(plan->closure.missing)) +
         describeInventions(*plan, root) + row("command", commandLine(plan->command));
}

} // namespace

llvm::Expected<std::string> describeSetUp(const Settings &settings, Planner &planner) {
  std::string text = describeMachine(planner.toolchain(), settings);
  for (const std::string &operand :
       settings.operands.empty() ? std::vector<std::string>{"."} : settings.operands) {
    if (!llvm::sys::fs::exists(operand))
      return llvm::createStringError(operand + ": No such file or directory");
    const std::string path = canonicalPath(operand);
    const bool isFolder = llvm::sys::fs::is_directory(path);
    auto folder = describeFolder(isFolder ? path : parentPath(path), planner);
    if (!folder) return folder;
    auto file = isFolder ? std::string() : describeFile(path, planner);
    if (!file) return file;
    text += fmt::format("\n{}\n{}{}", printable(operand), *folder, *file);
  }
  return text;
}

} // namespace hetcheck
