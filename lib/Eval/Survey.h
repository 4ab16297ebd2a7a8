// Lists the functions that a user wrote in a unit.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseSet.h>

#include <span>
#include <vector>

namespace hetcheck {

struct Survey {
  explicit Survey(std::span<clang::Decl *const> declarations);

  /// Definitions in source order: templates and their instances, and lambdas after their owner.
  std::vector<const clang::FunctionDecl *> functions;
  /// The canonical declarations of those that another function names.
  llvm::DenseSet<const clang::FunctionDecl *> named;
};

} // namespace hetcheck
