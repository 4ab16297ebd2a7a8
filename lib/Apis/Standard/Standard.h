// The C and C++ standard libraries, and the compiler's built-in functions.
#pragma once

#include "hetcheck/Eval/ApiContext.h"

namespace hetcheck {

void addStandard(ApiContext &api);

/// The parts of addStandard.
void addBuiltins(ApiContext &api);
void addCLibrary(ApiContext &api);
void addVector(ApiContext &api);
void addOwners(ApiContext &api);
void addAlgorithms(ApiContext &api);

/// A model of a function of numbers, by its name without namespace: `min`, `clamp`, `popcount`,
/// `sqrtf` and the rest. It passes over calls that are given a pointer.
Outcome numericCall(Call &call);

/// The elements of a std::vector, std::array, std::span, std::initializer_list or C array.
struct Elements {
  Term address, count;
  clang::QualType type;
};
std::optional<Elements> elementsOf(ApiContext &api, const Argument &container);
/// What a pointer, a smart pointer or an iterator of one of those containers points at; null for
/// anything else.
Term pointerIn(ApiContext &api, const Argument &argument);

} // namespace hetcheck
