// What the text of directives and their bodies shows.
#pragma once

#include "Directive.h"

#include <llvm/ADT/SetVector.h>

namespace hetcheck::directives {

using Variables = llvm::SmallSetVector<const clang::VarDecl *, 8>;

/// The statement without the braces around it, if it is alone in them.
const clang::Stmt *unbraced(const clang::Stmt *statement);
/// Calls `visitor` on each statement and expression, those of directives' bodies and clauses too.
void walk(const clang::Stmt *statement, llvm::function_ref<void(const clang::Stmt &)> visitor);
void walk(const Directive &directive, llvm::function_ref<void(const clang::Stmt &)> visitor);

/// The variable that an expression names; null if it is anything else.
const clang::VarDecl *variableIn(const clang::Expr *expression);
/// The variable that a list item is, or is an element or a section of.
const clang::VarDecl *baseVariableOf(const clang::Expr *item);

/// The variables of which each thread has a copy, and whose originals the directive leaves alone.
Variables privateVariablesOf(const Directive &directive);
/// The variables of which each thread has a copy that the directive's end combines or hands back.
Variables resultVariablesOf(const Directive &directive);

/// The variables from outside a piece of code that it uses, other than through private copies.
struct Uses {
  Variables named;
  /// Those that it may change: all that it does more with than load from.
  Variables modified;
};
enum class Nested : std::uint8_t { All, OnlyReplicated };
/// OnlyReplicated leaves out the constructs that a team runs once, such as `single` and `for`.
Uses usesIn(const clang::Stmt *code, Nested nested = Nested::All);
Uses usesIn(const Directive &directive);
/// Whether `code` assigns the variable and reads it only to update it, so that its last value is
/// of no use unless it is read afterwards.
bool isOnlyResult(const clang::VarDecl &variable, const clang::Stmt *code);

} // namespace hetcheck::directives
