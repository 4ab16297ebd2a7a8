// The loops that a directive applies to, in OpenMP's canonical form.
#pragma once

#include "Syntax.h"
#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck::directives {

/// The variable is `first + step * index` for each index below `count`, which may be negative.
struct Iterations {
  Term first, step, count;
};

struct Loop {
  const clang::VarDecl *variable = nullptr;
  const clang::Expr *first = nullptr, *bound = nullptr;
  /// Null for 1.
  const clang::Expr *step = nullptr;
  bool subtractsStep = false;
  /// With the variable on the left.
  clang::BinaryOperatorKind comparison = clang::BO_LT;
  const clang::Stmt *body = nullptr;

  Iterations evaluate(ApiContext &api) const;
};

struct LoopNest {
  /// Has no loops unless the directive is one for loops.
  explicit LoopNest(const Directive &directive);

  /// Outermost first. It ends before a loop that is not understood or not perfectly nested.
  std::vector<Loop> loops;
  /// How many the directive asks for.
  std::size_t depth = 0;
  /// Whether no loop's header depends on an outer loop.
  bool isRectangular = true;
  /// How many iterations in a row a `schedule` clause gives to one thread.
  Int chunk = 1;
};

} // namespace hetcheck::directives
