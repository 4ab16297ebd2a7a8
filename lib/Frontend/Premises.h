// Traces a function's text to the stand-ins, damaged declarations and conditionals that it rests
// on.
//
// After a parse error Clang takes an unknown type for `int`, drops an initialiser or a base class
// that it cannot resolve, and goes on. What it has so made up is called damaged.
#pragma once

#include "Recording.h"
#include "hetcheck/Frontend/Unit.h"

#include <clang/AST/Decl.h>

namespace hetcheck {

class Provenance {
public:
  /// `standIns` are by their lines. All three must outlive this.
  Provenance(Unit &unit, const Recording &recording, const std::map<unsigned, Premise> &standIns);

  /// As in Unit.
  const Premises &of(const clang::FunctionDecl &function);
  bool hasUnknownValue(const clang::Decl &declaration);
  bool isStandIn(const clang::Decl &declaration) const;

private:
  class Finder;

  /// Null for what is no stand-in, and for the parts of the type of unknown values.
  const Premise *premiseOf(const clang::Decl &declaration) const;
  bool hasErrorIn(clang::SourceRange text) const;
  bool isDamaged(const clang::VarDecl &variable) const;
  bool hasTrueSize(clang::QualType type);

  Unit &unit_;
  const Recording &recording_;
  const std::map<unsigned, Premise> &standIns_;
  const clang::SourceManager &sources_;
  /// The stand-in constants whose values Clang has used, as for the length of an array. Those are
  /// numbers to the evaluator too. The others are unknown.
  std::set<const clang::Decl *> fixed_;
  std::map<const clang::FunctionDecl *, Premises> functions_;
  llvm::DenseMap<const clang::Decl *, bool> unknown_;
};

} // namespace hetcheck
