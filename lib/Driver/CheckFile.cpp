#include "CheckFile.h"

#include "hetcheck/Driver/Analyse.h"
#include "hetcheck/Frontend/Parse.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Report/Json.h"

#include <fmt/format.h>
#include <llvm/Support/BuryPointer.h>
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
  if (errors.empty()) return {file, FileStatus::Checked};
  const std::size_t more = errors.size() - 1;
  return {file, FileStatus::Partial,
          errors.front() +
              (more > 0 ? fmt::format(" (and {} more error{})", more, more > 1 ? "s" : "") : "")};
}

} // namespace

FileResult FileResult::of(FileVerdict verdict) { return {Report::ofUnit(std::move(verdict), {})}; }

std::string FileResult::serialise() const {
  llvm::json::Array paths;
  for (const std::string &path : covered) paths.push_back(jsonText(path));
  return llvm::formatv("{0}", llvm::json::Value(llvm::json::Object{{"report", report},
                                                                   {"covered", std::move(paths)}}));
}

llvm::Expected<FileResult> FileResult::deserialise(std::string_view text) {
  auto value = parseJson(text);
  if (!value) return value.takeError();
  FileResult result;
  llvm::json::Path::Root root;
  llvm::json::ObjectMapper mapper(*value, root);
  if (!mapper || !mapper.map("report", result.report) || !mapper.map("covered", result.covered) ||
      result.report.files.empty())
    return root.getError();
  return result;
}

FileResult checkFile(const Plan &plan) {
  const std::string &file = plan.command.file;
  auto parsed = parse(plan.command);
  if (!parsed)
    return FileResult::of({file, FileStatus::Failed, llvm::toString(parsed.takeError())});
  Analysis analysis = analyse(*parsed->unit, plan.options);
  FileVerdict verdict = verdictOf(file, *parsed, analysis);
  llvm::BuryPointer(std::move(parsed->unit));
  return {Report::ofUnit(std::move(verdict), std::move(analysis)), std::move(parsed->projectFiles)};
}

} // namespace hetcheck
