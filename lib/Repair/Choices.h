// The `if` statements that only some work-items enter, and how to get a barrier into one.
#pragma once

#include "Editor.h"

namespace hetcheck::repair {

/// Whether `test` gives the same answer again after `code`.
bool isStable(const Source &source, const clang::Expr &test,
              llvm::ArrayRef<const clang::Stmt *> code);

/// Whether it lies in a loop or a choice of its function whose test comes from a work-item's id.
bool isUnderOwnTest(Code &code, const Spot &spot);

/// Closes the block of `choice` before its statement at `position`, and opens it again after
/// `barrier`. The variables that both halves use move out in front.
void splitChoice(Editor &editor, const Spot &choice, std::size_t position,
                 const std::string &barrier);

} // namespace hetcheck::repair
