// What a call says by the names of its enumerators and by its operator. SDKs and their releases
// number enumerations differently, but agree on the names.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

/// The name of an enumeration's constant; empty if `value` is none.
llvm::StringRef enumerator(clang::QualType type, Term value);
/// The same for a template argument of a class.
llvm::StringRef enumeratorArgument(clang::QualType specialisation, unsigned index);
/// The value of the constant with that name, or null.
Term enumeratorValue(ApiContext &api, clang::QualType type, llvm::StringRef name);

/// Of an enumerator of `memory_scope` or `thread_scope`, in any language.
Scope scopeNamed(llvm::StringRef name);
/// The scope among the arguments of a call in a kernel.
Scope scopeOf(Call &call, Scope otherwise = Scope::Device);

/// The operator that a member such as `operator+=` applies.
std::optional<Operator> operatorOf(const Call &call);

} // namespace hetcheck
