// The value of the condition of an #if, under macros that are only supposed.
#pragma once

#include "Tokens.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <span>

namespace hetcheck {

/// What a name stands for: nothing if it is no macro.
using MacroValues = llvm::function_ref<std::optional<std::int64_t>(std::string_view)>;

/// Nothing if it is malformed, or if it rests on a call of a macro.
std::optional<std::int64_t> evaluateCondition(std::span<const RawToken> tokens, MacroValues macros);

} // namespace hetcheck
