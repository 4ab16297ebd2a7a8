#include "NameIndex.h"

#include "KeptOutlines.h"
#include "Tree.h"
#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Paths.h"
#include "hetcheck/Frontend/SourceText.h"

#include <llvm/Support/Path.h>

namespace hetcheck {

NameIndex::NameIndex(const std::string &root, const std::string &cacheFolder,
                     llvm::function_ref<bool(const std::string &)> isWanted) {
  KeptOutlines outlines(cacheFolder, root);
  for (const std::string &path : findProjectSources(root)) {
    const FileKind kind = kindOfFile(path);
    const auto text = kind != FileKind::Fortran && isWanted(path)
                          ? llvm::expectedToOptional(readText(path))
                          : std::nullopt;
    if (!text) continue;
    const bool isOpenCl = isOpenClFile(path);
    File &file =
        files_[path] = {path, outlines.of(*text), kind == FileKind::Source && !isOpenCl, isOpenCl};
    file.outline.isHeterogeneous |= isDeviceFile(path);
    file.outline.hasMain &= file.isSource;
    included_.insert(file.outline.included.begin(), file.outline.included.end());
    hasOpenClHost_ |= file.outline.isOpenClHost;
    if (file.outline.hasMain) programFolders_.insert(parentPath(path));
  }
  outlines.store();
  for (const auto &[path, file] : files_)
    for (const Entry &entry : entriesOf(file))
      for (const Word word : wordsFor(entry)) defining_[word].push_back(entry);
  for (const auto &[path, file] : files_)
    for (const Entry &entry : file.isOpenCl ? std::vector<Entry>() : entriesOf(file))
      for (const Word word : entry.definition->uses)
        if (defining_.contains(word)) users_[word].push_back(entry);
}

const NameIndex::File *NameIndex::fileAt(const std::string &path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : &found->second;
}

bool NameIndex::mayBeIncluded(const File &file) const {
  return included_.contains(wordOf(llvm::sys::path::filename(file.path)));
}

std::vector<NameIndex::Entry> NameIndex::entriesOf(const File &file) {
  std::vector<Entry> entries;
  for (const Definition &definition : file.outline.definitions)
    entries.push_back({&file, &definition});
  return entries;
}

// To name a class is to use its constructors, operators and virtual functions.
std::vector<Word> NameIndex::wordsFor(const Entry &entry) {
  const auto &[scopes, name] = entry.definition->name;
  std::vector<Word> words{wordOf(name)};
  if (entry.file->isOpenCl)
    words.push_back(wordOf(llvm::sys::path::filename(entry.file->path)));
  else if (!scopes.empty() && scopes.back() != name)
    words.push_back(wordOf(scopes.back()));
  return words;
}

std::span<const NameIndex::Entry> NameIndex::find(const Table &table, Word word) {
  const auto found = table.find(word);
  return found == table.end() ? std::span<const Entry>() : found->second;
}

std::string NameIndex::programFolderOf(const File &file) const {
  std::string folder = parentPath(file.path);
  while (!folder.empty() && !programFolders_.contains(folder)) folder = parentPath(folder);
  return folder;
}

} // namespace hetcheck
