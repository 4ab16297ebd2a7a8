// How SYCL's kernels show in declarations, those of templates included.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace hetcheck {

bool isSyclLaunchName(llvm::StringRef name);

/// Whether it is the call operator of a named class, returns nothing, and takes an `nd_item` or an
/// `item` alone.
bool isSyclKernelOperator(const clang::FunctionDecl &function);

} // namespace hetcheck
