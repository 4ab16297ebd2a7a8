#include "hetcheck/Frontend/CompileDatabase.h"

#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

namespace hetcheck {
namespace {

/// Launchers such as ccache come first, so the compiler is the last word before the flags.
std::string compilerOf(const std::vector<std::string> &words) {
  std::string compiler;
  for (const std::string &word : words) {
    if (word.starts_with('-')) break;
    if (compiler.empty() || llvm::sys::fs::can_execute(word)) compiler = word;
  }
  return compiler;
}

} // namespace

llvm::Expected<CompileDatabase> CompileDatabase::load(const std::string &path) {
  const auto fail = [&](const std::string &reason) {
    return llvm::createStringError(fmt::format("{}: {}", path, reason));
  };
  auto json = readJson(path);
  if (!json) return json.takeError();
  const llvm::json::Array *entries = json->getAsArray();
  if (!entries) return fail("expected an array of compile commands");

  CompileDatabase database;
  database.path_ = canonicalPath(path);
  for (const auto &[index, value] : llvm::enumerate(*entries)) {
    llvm::json::Path::Root root;
    llvm::json::ObjectMapper mapper(value, root);
    Entry entry;
    std::string file;
    if (!mapper || !mapper.map("file", file) || !mapper.mapOptional("directory", entry.directory) ||
        !mapper.mapOptional("command", entry.command) ||
        !mapper.mapOptional("arguments", entry.arguments))
      return fail(fmt::format("entry {}: {}", index + 1, llvm::toString(root.getError())));
    entry.directory = joinPath(parentPath(database.path_), entry.directory);
    const std::string key = canonicalPath(joinPath(entry.directory, file));
    if (llvm::sys::fs::exists(key)) database.entries_.try_emplace(key, std::move(entry));
  }
  return database;
}

std::optional<std::string> CompileDatabase::findIn(const std::string &folder) {
  for (const char *place : {".", "build", "build/release", "build/Release", "build/debug",
                            "build/Debug", "out", "cmake-build-release", "cmake-build-debug"}) {
    const std::string path = joinPath(joinPath(folder, place), "compile_commands.json");
    if (llvm::sys::fs::is_regular_file(path)) return canonicalPath(path);
  }
  return std::nullopt;
}

std::optional<Flags> CompileDatabase::flagsOf(const std::string &file) const {
  const auto found = entries_.find(file);
  if (found == entries_.end()) return std::nullopt;
  const Entry &entry = found->second;
  auto words = entry.arguments.empty() ? splitWords(entry.command) : entry.arguments;
  Flags flags;
  flags.compiler = compilerOf(words);
  if (flags.compiler.ends_with("++") && file.ends_with(".c")) flags.language = Language::Cxx;
  flags.add(std::move(words), entry.directory);
  return flags;
}

std::optional<Flags> CompileDatabase::borrowFlags(const std::string &file) const {
  const std::string *best = nullptr;
  std::pair<bool, std::ptrdiff_t> bestScore;
  const llvm::StringRef extension = llvm::sys::path::extension(file);
  for (const auto &[path, entry] : entries_) {
    const std::pair score(llvm::sys::path::extension(path) ==
                              (extension == ".cuh" ? ".cu" : extension),
                          std::ranges::mismatch(path, file).in1 - path.begin());
    if (best && score <= bestScore) continue;
    best = &path;
    bestScore = score;
  }
  std::optional<Flags> flags = best ? flagsOf(*best) : std::nullopt;
  if (flags) flags->language.reset();
  return flags;
}

} // namespace hetcheck
