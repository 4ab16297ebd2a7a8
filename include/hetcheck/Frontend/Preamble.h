// Library headers are read ahead of a file, so that many files can share one precompiled copy.
// The choice depends on the file alone, and is read as text where there is no such copy: findings
// never depend on the cache or on the other files of a run.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Inputs.h"

#include <llvm/Support/Error.h>

#include <span>

namespace hetcheck {

/// `directives` are the file's macro directives and library includes, in order.
Preamble choosePreamble(const Compilation &command, std::span<const Directive> directives);

/// Compiles what `command` reads ahead of its file. Fails on any error in those headers.
llvm::Expected<std::string> precompile(const Compilation &command, Inputs &inputs);

/// Names the version of Clang and the embedded headers, on which precompiled bytes depend.
std::string precompilerIdentity();

} // namespace hetcheck
