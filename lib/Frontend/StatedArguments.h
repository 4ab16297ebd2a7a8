// The template arguments that a user gives a kernel.
#pragma once

#include <clang/AST/DeclTemplate.h>

namespace clang {
class Sema;
} // namespace clang

namespace hetcheck {

/// Each text is an integer, `true`, `false`, a built-in type, or the name of a type or an
/// enumerator as the template would write it. False if one is none of these.
bool addStatedArguments(clang::Sema &sema, const clang::TemplateDecl &generic,
                        llvm::ArrayRef<std::string> texts,
                        clang::TemplateArgumentListInfo &arguments);

} // namespace hetcheck
