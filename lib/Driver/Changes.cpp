#include "Changes.h"

#include "hetcheck/Frontend/Paths.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace hetcheck {
namespace {

using llvm::StringRef;

class Capture {
public:
  Capture() {
    if (!llvm::sys::fs::createTemporaryFile("hetcheck", "", path_)) remover_.setFile(path_);
  }
  StringRef path() const { return path_; }
  std::string text() const {
    const auto buffer = llvm::MemoryBuffer::getFile(path_);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

private:
  llvm::SmallString<128> path_;
  llvm::FileRemover remover_;
};

/// Gives its output, or fails with the first line of its complaint.
llvm::Expected<std::string> git(const std::string &folder, std::vector<StringRef> words) {
  const auto program = llvm::sys::findProgramByName("git");
  if (!program) return llvm::createStringError("git is not installed");
  const Capture output;
  const Capture complaint;
  if (output.path().empty()) return llvm::createStringError("no temporary file can be made");
  words.insert(words.begin(), {"git", "-C", folder});
  if (llvm::sys::ExecuteAndWait(*program, words, std::nullopt,
                                {StringRef(), output.path(), complaint.path()}) != 0)
    return llvm::createStringError(StringRef(complaint.text()).split('\n').first);
  return output.text();
}

llvm::Expected<std::string> changedPaths(const std::string &root, const std::string &revision) {
  auto base = git(root, {"merge-base", "--end-of-options", revision, "HEAD"});
  // A shallow clone has no common ancestor. All that differs from the revision then counts.
  const std::string start =
      StringRef(llvm::expectedToOptional(std::move(base)).value_or(revision)).trim().str();
  auto changed =
      git(root, {"diff", "--name-only", "--no-renames", "-z", "--end-of-options", start, "--"});
  if (!changed) return changed;
  auto added = git(root, {"ls-files", "--others", "--exclude-standard", "-z"});
  if (!added) return added;
  return *changed + *added;
}

} // namespace

llvm::Error Changes::addSince(const std::string &revision, const std::string &folder) {
  const auto fail = [&](const std::string &reason) {
    return llvm::createStringError(fmt::format("--changed-since {}: {}", revision, reason));
  };
  const auto root = repositoryRoot(folder);
  if (!root) return fail(folder + " is not in a git repository");
  if (!repositories_.insert(*root).second) return llvm::Error::success();
  auto paths = changedPaths(*root, revision);
  if (!paths) return fail(llvm::toString(paths.takeError()));
  for (const StringRef name : llvm::split(*paths, '\0')) {
    if (name.empty()) continue;
    const std::string path = canonicalPath(joinPath(*root, name));
    files_.insert(path);
    hasHeader_ |= kindOfFile(path) == FileKind::Header;
    if (llvm::sys::fs::exists(path)) continue;
    deletedNames_.emplace(llvm::sys::path::filename(withoutTemplateSuffix(name)));
    // The files below a deleted configuration now have another.
    if (llvm::sys::path::stem(name) == ".hetcheck") files_.insert(parentPath(path));
  }
  return llvm::Error::success();
}

bool Changes::canAffect(const Plan &plan) const {
  // git names a changed submodule by its folder.
  const auto isChanged = [&](std::string path) {
    while (!path.empty() && !files_.contains(path)) path = parentPath(path);
    return !path.empty();
  };
  const auto isRebuilt = [&](const build::Build *build) {
    const auto [known, isNew] = builds_.try_emplace(build);
    if (isNew) known->second = llvm::any_of(build->files, isChanged);
    return known->second;
  };
  // With a database, build files give only the values in templates.
  const bool needsBuild = !plan.command.madeHeaders.empty() ||
                          (plan.database.empty() && plan.command.language != Language::OpenCl);
  return (needsBuild && llvm::any_of(plan.builds, isRebuilt)) ||
         llvm::any_of(plan.hosts, isChanged) || isChanged(plan.command.file) ||
         isChanged(plan.database) || isChanged(plan.configuration) ||
         isChanged(plan.command.file + ".hetcheck.yml") ||
         isChanged(plan.command.file + ".hetcheck.yaml") ||
         llvm::any_of(plan.closure.headers, isChanged) ||
         (hasHeader_ && plan.command.features.has(Feature::ComputedInclude)) ||
         // Such an include now leads nowhere, or to a header that the deleted one hid.
         llvm::any_of(plan.closure.names,
                      [&](const std::string &name) { return deletedNames_.contains(name); });
}

} // namespace hetcheck
