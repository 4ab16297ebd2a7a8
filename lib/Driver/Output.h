// Where reports and baselines go.
#pragma once

#include "Settings.h"
#include "hetcheck/Report/Report.h"

namespace hetcheck {

/// Fails now on a path that could not or should not be written after the run. Empty is fine.
llvm::Error checkWritable(const std::string &path);

/// Replaces a file atomically. An empty path and "-" mean standard output.
llvm::Error writeText(const std::string &path, std::string_view text);

/// Writes a report with absolute paths in the format and to the place that `settings` give.
llvm::Error writeReport(Report report, const Settings &settings);

/// Fails if the file exists.
llvm::Error createFile(const std::string &path, std::string_view text);

/// By path. No file changes unless all the new ones could be written.
llvm::Error replaceFiles(const std::map<std::string, std::string> &contents);

/// Whether text for the report's place may have colours.
bool wantsColour(const Settings &settings);

} // namespace hetcheck
