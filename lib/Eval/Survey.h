// Lists the functions that a user wrote in a unit.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

#include <span>
#include <vector>

namespace hetcheck {

struct Survey {
  explicit Survey(std::span<clang::Decl *const> declarations);

  /// Definitions in source order: templates and their instances, and lambdas after their owner.
  std::vector<const clang::FunctionDecl *> functions;
  /// The definitions of variables outside functions.
  std::vector<const clang::VarDecl *> variables;
  /// What runs before `main`: variables whose initialisers call the program's own functions, in
  /// source order, and functions with the `constructor` attribute.
  std::vector<const clang::ValueDecl *> startUp;
  /// The global scalars that a constructor names, and may change before `main`.
  llvm::SetVector<const clang::VarDecl *> knownToConstructors;
  /// The canonical declarations of the functions that another function names, unless that only
  /// registers them before `main`.
  llvm::DenseSet<const clang::FunctionDecl *> named;
  /// The lambdas that are called where they are written, and so by nothing else, with their owners.
  llvm::DenseMap<const clang::FunctionDecl *, const clang::FunctionDecl *> calledInPlace;
};

} // namespace hetcheck
