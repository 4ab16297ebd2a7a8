// What code that is not run, and the functions that it calls, can reach, as far as their text
// shows.
#pragma once

#include "hetcheck/Eval/Evaluator.h"

#include <llvm/ADT/SetVector.h>

namespace hetcheck {

class Reach {
public:
  Reach(Evaluator &evaluator, const clang::Stmt &loop) : evaluator_(evaluator) { add(&loop, true); }
  Reach(Evaluator &evaluator, const clang::FunctionDecl &function) : evaluator_(evaluator) {
    addFunction(&function);
  }

  /// Those of the loop's function and the globals. One that is only ever loaded is not `changed`.
  llvm::SmallSetVector<const clang::VarDecl *, 8> named, changed;
  bool usesThis = false;
  /// It leaves its function, or calls code that is not seen.
  bool isUnbounded = false;

private:
  void add(const clang::Stmt *code, bool isInLoop, bool isLoaded = false);
  void addFunction(const clang::FunctionDecl *function);

  Evaluator &evaluator_;
  llvm::DenseSet<const clang::FunctionDecl *> seen_;
};

} // namespace hetcheck
