#include "Output.h"

#include "Pages.h"
#include "Tree.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"
#include "hetcheck/Report/Annotations.h"
#include "hetcheck/Report/Json.h"
#include "hetcheck/Report/Text.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace hetcheck {
namespace {

namespace fs = llvm::sys::fs;

bool isStandardOutput(const std::string &path) { return path.empty() || path == "-"; }

llvm::Error failure(const std::string &path, const std::string &reason) {
  return llvm::createStringError((isStandardOutput(path) ? "standard output" : path) + ": " +
                                 reason);
}

std::error_code send(llvm::raw_fd_ostream &stream, std::string_view text) {
  (stream << text).flush();
  const std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

/// Beside the file that it is to replace, and with the permissions and the owner of that.
std::error_code writeDraft(const std::string &path, std::string_view text, std::string &name) {
  int descriptor = -1;
  llvm::SmallString<128> draft;
  if (auto error = fs::createUniqueFile(path + ".%%%%%%", descriptor, draft)) return error;
  name = draft.str();
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/true);
  if (const std::error_code error = send(stream, text)) return error;
  fs::file_status old;
  if (fs::status(path, old)) return {};
  // Only root may give a file away, and only root needs to.
  std::ignore = fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
  return fs::setPermissions(draft, old.permissions());
}

std::string format(const Report &report, SourceLines &lines, const Settings &settings) {
  switch (settings.format) {
  case Format::Json: return printJson(report);
  case Format::Sarif: return formatSarif(report, lines, checkPages(), HETCHECK_VERSION);
  case Format::GitHub: return formatGitHub(report);
  case Format::GitLab: return formatGitLab(report);
  case Format::Text: break;
  }
  return formatText(report, lines, {wantsColour(settings), settings.verbose, settings.strict});
}

} // namespace

llvm::Error checkWritable(const std::string &path) {
  if (isStandardOutput(path)) return llvm::Error::success();
  if (fs::is_directory(path)) return failure(path, "is a folder");
  if (kindOfFile(path) != FileKind::Other) return failure(path, "will not write to a source file");
  if (const std::error_code error = fs::access(
          fs::exists(path) ? path : parentPath(canonicalPath(path)), fs::AccessMode::Write))
    return failure(path, error.message());
  return llvm::Error::success();
}

llvm::Error writeText(const std::string &path, std::string_view text) {
  std::error_code error;
  if (isStandardOutput(path)) {
    error = send(llvm::outs(), text);
  } else if (fs::exists(path) && !fs::is_regular_file(path)) {
    // A pipe or a device must not be replaced.
    llvm::raw_fd_ostream stream(path, error);
    if (!error) error = send(stream, text);
  } else {
    return replaceFiles({{canonicalPath(path), std::string(text)}});
  }
  return error ? failure(path, error.message()) : llvm::Error::success();
}

llvm::Error writeReport(Report report, const Settings &settings) {
  std::string base = canonicalPath(".");
  // CI services place a finding by its path in the repository.
  if (settings.format > Format::Json) base = repositoryRoot(base).value_or(base);
  report.mapPaths([&](const std::string &path) { return relativePath(path, base); });
  SourceLines lines([&](const std::string &path) { return textOrNothing(joinPath(base, path)); });
  // A log should say why the run failed, though the report goes elsewhere or has no room for it.
  if (!isStandardOutput(settings.output) || settings.format > Format::Json)
    llvm::errs() << formatFailures(report, settings.strict);
  return writeText(settings.output, format(report, lines, settings));
}

llvm::Error createFile(const std::string &path, std::string_view text) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, fs::CD_CreateNew);
  if (error) return failure(path, error.message());
  error = send(stream, text);
  if (error) std::remove(path.c_str());
  return error ? failure(path, error.message()) : llvm::Error::success();
}

llvm::Error replaceFiles(const std::map<std::string, std::string> &contents) {
  std::map<std::string, std::string> drafts;
  const auto fail = [&](const std::string &path, std::error_code error) {
    for (const auto &[file, draft] : drafts) std::remove(draft.c_str());
    return failure(relativePath(path, canonicalPath(".")), error.message());
  };
  for (const auto &[path, text] : contents)
    if (const std::error_code error = writeDraft(path, text, drafts[path]))
      return fail(path, error);
  for (const auto &[path, draft] : drafts)
    if (const std::error_code error = fs::rename(draft, path)) return fail(path, error);
  return llvm::Error::success();
}

bool wantsColour(const Settings &settings) {
  return settings.colour.value_or(isStandardOutput(settings.output) &&
                                  llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
                                  llvm::sys::Process::StandardOutHasColors());
}

} // namespace hetcheck
