// Sets Clang up from a command.
#pragma once

#include "StandInText.h"
#include "hetcheck/Frontend/Parse.h"

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
} // namespace clang

namespace hetcheck {

/// Null if Clang rejects the command; `consumer` then hears why.
std::unique_ptr<clang::CompilerInstance>
makeCompiler(const Compilation &command, const ParseOptions &options,
             clang::DiagnosticConsumer &consumer, const StandInText *standIns = nullptr,
             const std::map<std::string, std::string> &respeltFiles = {});

/// Where Clang looks for C++ headers when it is given no flags.
std::vector<std::string> defaultIncludeFolders(const std::string &resources);

} // namespace hetcheck
