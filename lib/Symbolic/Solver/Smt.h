// The last rung of the ladder, and the only place that knows Z3.
#pragma once

#include "Query.h"

namespace hetcheck::symbolic {

class Smt {
public:
  Smt();
  ~Smt();

  /// Operators that integer arithmetic lacks are left uninterpreted, so Unsat is sound, and a
  /// model that leans on them fails its replay and gives Unknown.
  Solution solve(const Query &query, Budget &budget);

  /// The same formula in SMT-LIB.
  static std::string textOf(Term condition);

private:
  struct Context;
  std::unique_ptr<Context> context_;
};

} // namespace hetcheck::symbolic
