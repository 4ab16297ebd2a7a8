// What a worker does with one file.
#pragma once

#include "Cache.h"
#include "Linking/LinkedFiles.h"

namespace hetcheck {

struct FileResult {
  /// Its first file is the one that was planned.
  Report report;
  /// The project's files that the parse went through.
  std::vector<std::string> covered;
  Linkage linkage;
  std::vector<OpenQuestion> questions;
  /// Why the worker gave no result for the whole program, if it did not. Never cached.
  std::string failure;

  /// Whether the file was among those that were read.
  bool hasRead(const std::string &path) const;

  static FileResult of(FileVerdict verdict);
  std::string serialise() const;
  static llvm::Expected<FileResult> deserialise(std::string_view text);
};

/// Adds to `inputs` all that the result depends on. `precompiled` may be null.
FileResult checkFile(const Plan &plan, std::shared_ptr<const CacheEntry> precompiled,
                     Project &project, Inputs &inputs);

/// Covers all that decides the result, but for the files that the parse goes on to include or link.
std::string resultKey(const Plan &plan, const std::string &program);

} // namespace hetcheck
