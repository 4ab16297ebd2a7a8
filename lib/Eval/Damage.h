// Declarations that a parse error has left with a made-up meaning. Clang takes an unknown type for
// `int`, drops an initialiser or a base class that it cannot resolve, and goes on.
#pragma once

#include "hetcheck/Frontend/Unit.h"

#include <clang/AST/Decl.h>

namespace hetcheck {

/// One such declaration that the function's own text relies on; null if there is none.
const clang::NamedDecl *damagedDeclarationIn(const Unit &unit, const clang::FunctionDecl &function);

} // namespace hetcheck
