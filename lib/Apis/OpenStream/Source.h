// What the text of an OpenStream program says about its tasks.
#pragma once

#include "hetcheck/Frontend/OpenStream.h"

#include <clang/AST/Stmt.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hetcheck::openstream {

/// Calls `visitor` on a statement and on all that it holds, parents first.
void forEachPart(const clang::Stmt *statement,
                 llvm::function_ref<void(const clang::Stmt &)> visitor);
/// The variable that an expression names; null if it is anything else.
const clang::VarDecl *variableOf(const clang::Expr *expression);

/// A directive, with what a task needs from its creator.
struct Construct : StreamDirective {
  explicit Construct(StreamDirective directive);

  /// The variables, other than windows, that the task gets a copy of or shares with its creator.
  llvm::SmallSetVector<const clang::VarDecl *, 8> captures;
  /// Those of them that it assigns and never reads.
  std::vector<const clang::VarDecl *> writeOnly;
  /// Whether it, or a function that it calls, may wait for tasks.
  bool waits = false;
  bool wasReached = false;

  bool shares(const clang::VarDecl *variable) const;
};

} // namespace hetcheck::openstream
