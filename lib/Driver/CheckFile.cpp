#include "CheckFile.h"

#include "HostPass.h"
#include "Obstacles.h"
#include "OtherChoices.h"
#include "OtherConfigurations.h"
#include "Packing.h"
#include "hetcheck/Frontend/Embedded.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Report/Json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

std::string describe(const ParseError &error, const std::string &file) {
  if (error.place.path.empty()) return error.message;
  return fmt::format(
      "{}{}: {}",
      error.place.path == file ? "line " : llvm::sys::path::filename(error.place.path).str() + ":",
      error.place.line, error.message);
}

FileVerdict verdictOf(const std::string &file, const Parsed &parsed, const Analysis &analysis) {
  std::vector<std::string> errors;
  for (const ParseError &error : parsed.errors)
    errors.insert(error.endsParse ? errors.begin() : errors.end(), describe(error, file));
  llvm::append_range(errors, analysis.parseErrors);
  for (const ParseError &error : parsed.mendedErrors) errors.push_back(describe(error, file));
  if (errors.empty()) return {file, FileStatus::Checked};
  const std::size_t more = errors.size() - 1;
  return {file, FileStatus::Partial,
          errors.front() +
              (more > 0 ? fmt::format(" (and {} more error{})", more, more > 1 ? "s" : "") : "")};
}

std::string describe(const LaunchSizes &sizes) {
  const std::array<std::uint64_t, 3> none{};
  return fmt::format("{} {}", sizes.block.value_or(none), sizes.grid.value_or(none));
}

std::string describe(const LaunchDescription &launch) {
  std::string text = fmt::format("{} {} {}", describe(static_cast<const LaunchSizes &>(launch)),
                                 launch.cluster.value_or(std::array<std::uint64_t, 3>()),
                                 launch.sharedBytes.value_or(-1));
  for (const auto &[name, argument] : launch.arguments) {
    const auto &[values, length, sizes, strides] = argument;
    text += fmt::format(" {} {} {} {} {}", name, values, length.value_or(-1), sizes, strides);
  }
  return text;
}

std::string describe(const AnalysisOptions &options) {
  // A new option breaks this line, so that it cannot be left out of the cache's key.
  const auto &[checks, sizes, launches, kernelConditions, wrappers, dumpModel] = options;
  std::string text = fmt::format("{} {} {}", checks, describe(sizes), dumpModel);
  for (const auto &[name, own] : launches) text += fmt::format("\n{} {}", name, describe(own));
  for (const auto &[name, own] : kernelConditions) text += fmt::format("\n{} {}", name, own);
  for (const auto &[name, wrapper] : wrappers)
    text += fmt::format("\n{} {} {}", name, llvm::to_underlying(wrapper.kind), wrapper.argument);
  return text;
}

} // namespace

FileResult FileResult::of(FileVerdict verdict) { return {Report::ofUnit(std::move(verdict), {})}; }

bool FileResult::hasRead(const std::string &path) const {
  return llvm::is_contained(covered, path) || linkage.files.contains(path);
}

std::string FileResult::serialise() const {
  const std::vector<Finding> findings(report.findings.begin(), report.findings.end());
  return llvm::formatv("{0}", llvm::json::Value(llvm::json::Array{
                                  report, packing::encode(covered), packing::encode(linkage),
                                  packing::encode(questions), packing::encode(findings)}));
}

llvm::Expected<FileResult> FileResult::deserialise(std::string_view text) {
  auto value = llvm::json::parse(text);
  if (!value) return value.takeError();
  FileResult result;
  std::vector<Finding> findings;
  llvm::json::Path::Root root;
  const llvm::json::Array *parts = value->getAsArray();
  if (!parts || parts->size() != 5 || !fromJSON((*parts)[0], result.report, root) ||
      !packing::decode((*parts)[1], result.covered) ||
      !packing::decode((*parts)[2], result.linkage) ||
      !packing::decode((*parts)[3], result.questions) || !packing::decode((*parts)[4], findings) ||
      result.report.files.empty())
    return llvm::createStringError("its worker's result is damaged");
  for (auto [finding, rest] : llvm::zip(result.report.findings, findings))
    packing::fieldsOf(static_cast<Finding &>(finding)) = packing::fieldsOf(rest);
  return result;
}

FileResult checkFile(const Plan &plan, std::shared_ptr<const CacheEntry> precompiled,
                     Project &project, Inputs &inputs) {
  const std::string &file = plan.command.file;
  Linkage linkage;
  LinkedFiles files(project, plan, inputs, linkage);
  // Tasks of OpenStream are run on one small input, which helpers in other files would not share.
  const bool isAlone = plan.isAlone || plan.command.language == Language::OpenCl ||
                       plan.command.features.has(Feature::OpenStream);
  Reader reader(plan, std::move(precompiled), project, inputs, isAlone ? nullptr : &files);
  auto reading = reader.read({}, [](const Place &) { return true; });
  if (!reading)
    return FileResult::of({file, FileStatus::Failed, llvm::toString(reading.takeError())});
  tryOtherChoices(reader, *reading);
  readHostPass(reader, *reading);
  readRemovedCode(reader, *reading);
  addObstacles(*reading);
  if (!plan.variant.macro.empty())
    for (Finding &finding : reading->analysis.findings)
      finding.notes.push_back(
          {finding.place, "this program is built with -D" + plan.variant.macro});
  linkage.errors += reading->parsed.objections + reading->parsed.mendedErrors.size() +
                    reading->analysis.parseErrors.size();
  FileVerdict verdict = verdictOf(file, reading->parsed, reading->analysis);
  llvm::append_range(reading->analysis.gaps, files.gaps());
  linkage.work += reader.work();
  linkage.called = std::move(reading->called);
  linkage.unfollowed = std::move(reading->unfollowed);
  for (const auto &[kernel, facts] : reading->kernels)
    if (facts.isLost) linkage.lost.insert(kernel);
  // A caller's reading has only the code that its own configuration admits.
  for (auto &[kernel, facts] : reading->kernels)
    if (llvm::none_of(reading->removed, [&](const RemovedCode &code) {
          return facts.removed.contains(code.key) && (code.needsOtherArchitecture || facts.isEmpty);
        }))
      linkage.entries[kernel] = std::move(facts.entries);
  FileResult result{Report::ofUnit(std::move(verdict), std::move(reading->analysis)),
                    std::move(reading->parsed.projectFiles), std::move(linkage),
                    reader.questions()};
  std::vector<std::string> libraries = plan.command.libraryFolders();
  libraries.emplace_back(embeddedRoot);
  result.report.removePlaces([&](const std::string &path) {
    return !result.hasRead(path) && llvm::any_of(libraries, [&](const std::string &folder) {
      return isWithin(path, folder);
    });
  });
  return result;
}

std::string resultKey(const Plan &plan, const std::string &program) {
  std::vector<std::string> parts = plan.command.identity();
  // Naming the default architecture gives the same command, but keeps other ones from being tried.
  parts.insert(parts.end(), {program, plan.command.file, plan.variant.folder, plan.variant.macro,
                             plan.command.flags.cudaArchitecture, describe(plan.options),
                             std::to_string(llvm::to_underlying(plan.stamp))});
  for (const Place &line : plan.watched)
    parts.push_back(fmt::format("{}:{}", line.path, line.line));
  return Cache::keyOf(parts);
}

} // namespace hetcheck
